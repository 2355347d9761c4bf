// Documents and threads, to browse.
import { h } from "../dom.js";
import { at } from "./api.js";
import { history } from "./history.js";
import { badge, button, card, confirmed, heading, pagedList, preview, searchBox, toast } from "./ui.js";
import { t } from "./words.js";

const SHOWN_CHARACTERS = 200_000;

const internal = (item) => item.internal && badge(t("Internal"));
const row = (href, title, detail, item) => h("li", h("a.grow.item", { href }, h("b", title), h("small.clipped", detail)), internal(item));

export async function documents(bot, id) {
  if (id) {
    const path = at`documents/${id}`;
    const found = await bot.find(path);
    const past = await history(bot, path, found, "document", (state) => [h("b", state.title), preview(state.text)]);
    if (!found) return [h("a", { href: bot.link("documents") }, t("← All documents")), heading(t("This document has been deleted")), past];
    const cut = found.text.length > SHOWN_CHARACTERS && h("p.note", t("Only the start is shown."));
    return one(bot, "documents", t("← All documents"), found, found.title, [card("", h("small", found.id), h(".text", found.text.slice(0, SHOWN_CHARACTERS)), cut), past]);
  }
  const list = pagedList(async (token) => {
    const page = await bot.get(at`documents?page_token=${token}`);
    return [page.documents.map((found) => row(bot.link(at`documents/${found.id}`), found.title, found.id, found)), page.next_page_token];
  }, () => t("No documents yet. Import manuals or policies, and the bot will quote from them."));
  await list.show();
  return [heading(t("Documents")), h(".card", list.element)];
}

export async function threads(bot, id) {
  if (id) {
    const found = await bot.get(at`threads/${id}`);
    const answer = ({ text, author, author_name, date, votes, accepted }) =>
      card("", h(".row", h("small", [author_name || author, date.slice(0, 10), t("{0} [vote|votes]", votes)].filter(Boolean).join(" · ")), accepted && badge(t("Accepted"), "good")), h(".text", text));
    return one(bot, "threads", t("← All threads"), found, found.question, [found.body && card("", h(".text", found.body)), found.answers.map(answer)]);
  }
  const search = searchBox(t("Find threads that ask…"), () => list.show());
  const link = (thread) => bot.link(at`threads/${thread.id}`);
  const list = pagedList(async (token) => {
    if (search.value.trim()) {
      const { questions } = await bot.post("similar", { question: search.value, top: 30 });
      return [questions.filter(({ kind }) => kind === "thread").map((thread) => row(link(thread), thread.question, "", {}))];
    }
    const page = await bot.get(at`threads?page_size=50&page_token=${token}`);
    return [page.threads.map((thread) => row(link(thread), thread.question, t("{0} [answer|answers]", thread.answers.length), thread)), page.next_page_token];
  }, () => t("No threads. Import a forum or ticket archive, and the bot will summarise its answers."));
  await list.show();
  return [heading(t("Threads")), h(".card", search, list.element)];
}

function one(bot, part, back, item, title, content) {
  async function remove() {
    const outcome = part === "documents" ? t("It stops answering at once. Its history is kept.") : t("It stops answering at once, and cannot be restored from here.");
    if (!(await confirmed(t("Delete “{0}”?", title), outcome, t("Delete")))) return;
    await bot.delete(at`${part}/${item.id}`, item.etag);
    location.hash = bot.link(part);
    toast(t("Deleted."));
  }
  return [h("a", { href: bot.link(part) }, back), heading(title, internal(item), button(t("Delete"), remove, "danger")), content];
}
