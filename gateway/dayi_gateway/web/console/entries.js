import { h } from "../dom.js";
import { at } from "./api.js";
import { badge, button, cancel, dialog, heading, pagedList, preview, searchBox } from "./ui.js";
import { t } from "./words.js";

const searches = new Map(); // by bot, so that coming back from an entry finds the same list

export async function entries(bot) {
  const search = searchBox(t("Search questions, answers and tags"), () => list.show());
  search.value = searches.get(bot.name) ?? "";
  const list = pagedList(async (token) => {
    searches.set(bot.name, search.value);
    const page = await bot.get(at`entries?page_size=50&search=${search.value}&page_token=${token}`);
    return [page.entries.map((entry) => row(bot, entry)), page.next_page_token];
  }, () => (search.value ? t("Nothing matches.") : t("No entries yet. Import a file, or write the first one.")));
  await list.show();
  return [heading(t("Entries"), h("a.button.primary", { href: bot.link("entries/") }, t("New entry"))), h(".card", search, list.element)];
}

function row(bot, entry) {
  const hasEnded = entry.end_date && entry.end_date < new Date().toISOString().slice(0, 10);
  return h(
    "li",
    h("a.grow.item", { href: bot.link(at`entries/${entry.id}`) }, h("b", entry.question), preview(entry.answer)),
    entry.draft && badge(t("Draft"), "warn"),
    entry.end_date && badge(hasEnded ? t("Ended") : t("Until {0}", entry.end_date), hasEnded ? "bad" : "plain"),
    entry.refusal && badge(t("Refuses"), "bad"),
    entry.internal && badge(t("Internal")),
    h("small.aside", t("{0} [phrasing|phrasings]", entry.phrasings.length + 1)),
  );
}

// Gives the chosen entry's id and question, or nothing.
export function pickEntry(bot, likeliest = []) {
  return dialog(t("Choose an entry"), (close) => {
    const search = searchBox(t("Search questions, answers and tags"), () => list.show());
    const list = pagedList(async (token) => {
      const page = await bot.get(at`entries?page_size=20&search=${search.value}&page_token=${token}`);
      const first = search.value || token ? [] : likeliest;
      const found = [...first, ...page.entries.filter((entry) => !entry.refusal && !first.some(({ id }) => id === entry.id))];
      return [found.map((entry) => h("li", button(entry.question, () => close(entry), "item"))), page.next_page_token];
    }, () => t("Nothing matches."));
    list.show();
    return h(".stack", search, h(".scrolling", list.element), h(".row.end", cancel(close)));
  });
}
