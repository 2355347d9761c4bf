// The earlier states of an entry or a document, each of which can be restored.
import { h } from "../dom.js";
import { at } from "./api.js";
import { badge, button, card, pagedList, refresh, toast } from "./ui.js";
import { t, when } from "./words.js";

// `kind` is the field of a revision that holds its state. `show` and `detail` describe one.
export async function history(bot, path, current, kind, show, detail = () => "") {
  async function restore(state) {
    // An earlier public state does not publish what is internal now: without `internal`, it stays as it is.
    await bot.put(path, { ...state, internal: state.internal || undefined, etag: current?.etag ?? "" });
    refresh();
    toast(t("Restored."));
  }
  const row = ({ [kind]: state, source, create_time }) => {
    const origin = source ? t("from {0}", source.split(/[\\/]/).at(-1)) : t("by hand");
    const control = state && (state.etag === current?.etag ? badge(t("Current"), "good") : button(t("Restore"), () => restore(state)));
    return h("li", h(".grow", state ? show(state) : h("b", t("Deleted.")), h("small", [when(create_time), origin, state && detail(state)].filter(Boolean).join(" · "))), control);
  };
  const list = pagedList(async (token) => {
    const page = await bot.get(path + at`/revisions?page_size=10&page_token=${token}`);
    return [page.revisions.map(row), page.next_page_token];
  }, () => "");
  await list.show();
  return card(t("History"), list.element);
}
