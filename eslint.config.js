import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig([
  globalIgnores([
    ".*/",
    // These are older than the linter. Every other file is checked.
    "gateway/dayi_gateway/web/{chat,connection,dom,page,replies,widget}.js",
    "gateway/dayi_gateway/web/console/{api,chinese,editor,entries,files,main,merging,overview,quality}.js",
    "gateway/dayi_gateway/web/console/{releases,review,settings,sources,synonyms,try,ui,words}.js",
  ]),
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
]);
