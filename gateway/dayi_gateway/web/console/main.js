// Signing in, the frame around each page, and which page the address shows.
import { fill, h } from "../dom.js";
import { at, botApi, call, key } from "./api.js";
import { editor } from "./editor.js";
import { entries } from "./entries.js";
import { files } from "./files.js";
import { overview } from "./overview.js";
import { quality } from "./quality.js";
import { releases } from "./releases.js";
import { review } from "./review.js";
import { settings } from "./settings.js";
import { documents, threads } from "./sources.js";
import { synonyms } from "./synonyms.js";
import { tryIt } from "./try.js";
import { button, cancel, dialog, field, form, hint, toasts } from "./ui.js";
import { language, t } from "./words.js";

const PAGES = {
  overview: [t("Overview"), overview],
  review: [t("Review"), review],
  try: [t("Try it"), tryIt],
  entries: [t("Entries"), (bot, id) => (id === undefined ? entries(bot) : editor(bot, id))],
  documents: [t("Documents"), documents],
  threads: [t("Threads"), threads],
  synonyms: [t("Synonyms"), synonyms],
  files: [t("Import and export"), files],
  quality: [t("Quality"), quality],
  releases: [t("Releases"), releases],
  settings: [t("Settings"), settings],
};

const logo = () => h(".logo", h("img", { src: "icon.svg", alt: "", width: 28, height: 28 }), h("b", "Dayi"), h("span", { lang: "zh" }, "答疑"));
const hasUnsavedWork = () => document.querySelector("[data-unsaved]");
let turn = 0, bots;

function otherLanguage() {
  const [other, name] = language === "zh" ? ["en", "English"] : ["zh", "中文"];
  return button(h("span", { lang: other }, name), () => (localStorage.setItem("dayi language", other), location.reload()), "link");
}

function signIn(problem) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });
  const enter = () => (key.set(input.value.trim()), show());
  const help = t("The admin key, or a key that manages one bot. Dayi printed the admin key when it first started.");
  const fields = form(enter, field(t("Key"), input, help), problem && h("p.problem", { role: "alert" }, problem), h("button.primary", t("Sign in")));
  fill(document.body, h("main.gate", h(".card", logo(), fields, otherLanguage())), toasts);
  input.focus();
}

async function newBot() {
  const input = h("input", { required: true, maxLength: 64 });
  const name = await dialog(t("New bot"), (close) => {
    async function create() {
      await botApi(input.value.trim()).put("", {});
      close(input.value.trim());
    }
    return form(create, field(t("Name"), input, t("Letters, digits, - and _. It appears in the bot's address.")), h(".row.end", cancel(close), h("button.primary", t("Create"))));
  });
  bots = undefined;
  if (name) location.hash = at`#/${name}/files`;
}

async function allBots() {
  const found = [];
  for (let page = { next_page_token: "" }; page.next_page_token || !found.length; found.push(...page.bots)) {
    page = await call("GET", at`bots?page_size=1000&page_token=${page.next_page_token}`);
  }
  return found;
}

function frame(bot, current, main) {
  const options = bots.map(({ name }) => h("option", { selected: name === bot.name }, name));
  const picker = h("select", { ariaLabel: t("Bot"), onchange: () => (location.hash = at`#/${picker.value}/${current}`) }, options);
  const links = Object.entries(PAGES).map(([page, [title]]) => h("a", { href: bot.link(page), ariaCurrent: page === current ? "page" : null }, title));
  const signOut = button(t("Sign out"), () => (key.set(null), show()), "link");
  const side = h("aside", logo(), h(".bots", picker, button(t("New bot"), newBot)), h("nav", links), h(".account", otherLanguage(), signOut));
  fill(document.body, h(".frame", side, main), toasts);
  side.querySelector("[aria-current]").scrollIntoView({ inline: "center", block: "nearest" });
}

async function show() {
  if (location.hash.startsWith("#key=")) {
    key.set(decodeURIComponent(location.hash.slice(5)));
    history.replaceState(null, "", location.pathname); // Out of the address bar and the history.
  }
  if (!key.get()) return (bots = undefined), signIn();
  const [own, main] = [++turn, h("main", hint(t("Loading…")))];
  const [, name, asked, id] = location.hash.split("/").map(decodeURIComponent);
  try {
    if (!bots?.some((bot) => bot.name === name)) bots = await allBots();
    const filled = bots.find((bot) => bot.entries + bot.documents + bot.threads);
    const bot = botApi((bots.find((one) => one.name === name) ?? filled ?? bots[0]).name);
    const page = Object.hasOwn(PAGES, asked) ? asked : "overview";
    if (own !== turn) return;
    frame(bot, page, main);
    document.title = `${PAGES[page][0]} · ${bot.name} · Dayi`;
    fill(main, await PAGES[page][1](bot, id));
    (main.querySelector("[data-first]") ?? main.querySelector("h1"))?.focus({ preventScroll: true });
  } catch (error) {
    if ([401, 403].includes(error.status)) return key.set(null), signIn(t("That key does not manage any bot here."));
    if (!main.isConnected && own === turn) fill(document.body, main, toasts);
    fill(main, h("p.problem", { role: "alert" }, error.message), h(".row", button(t("Try again"), show)));
  }
}

document.documentElement.lang = language;
addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
addEventListener("hashchange", ({ oldURL }) => {
  if (hasUnsavedWork() && !confirm(t("Leave without saving your changes?"))) return history.replaceState(null, "", oldURL);
  scrollTo(0, 0);
  show();
});
addEventListener("refresh", show);
show();
