import { fill, h } from "../dom.js";
import { at } from "./api.js";
import { pickEntry } from "./entries.js";
import { badge, button, cancel, dialog, field, form, heading, hint, pagedList, tick, toast } from "./ui.js";
import { percent, t } from "./words.js";

const LIKELY = 0.1; // Under this, the nearest entry is only a guess.
const SHOWN = 6;

export async function review(bot) {
  let settled = 0;
  const list = pagedList(async (token) => {
    const page = await bot.get(at`review?page_size=20&page_token=${token && Math.max(0, token - settled)}`);
    settled = 0;
    return [page.items.map((item) => row(bot, item, onSettled)), page.next_page_token];
  }, () => t("Nothing to review. Questions that get no answer, an unsure one or a thumb down appear here."));

  function onSettled(element) {
    settled++;
    const next = element.nextElementSibling ?? element.previousElementSibling;
    element.remove();
    return next ? next.querySelector("button").focus() : list.show();
  }

  await list.show();
  return [heading(t("Review")), hint(t("What customers asked and did not get, commonest first. Nothing changes until you decide.")), h(".card", list.element)];
}

function row(bot, item, onSettled) {
  // Near wordings may belong to different entries, so only those that the owner ticks are learnt.
  const others = item.questions.slice(1, SHOWN).map(({ question }) => h("input", { type: "checkbox", value: question }));
  const chosen = () => [item.question, ...others.filter((box) => box.checked).map((box) => box.value)];
  const isOnlyDisliked = item.disliked === item.count && item.entry?.confidence >= 0.5; // The answer itself may be at fault.
  const isLikely = item.entry?.confidence >= LIKELY;

  async function settle(action, said, rest = {}) {
    await bot.post("review", { action, questions: chosen(), others: item.questions.map(({ question }) => question), ...rest });
    toast(said);
    await onSettled(element);
  }
  const addTo = (entry) => entry && settle("phrasing", t("Added to “{0}”.", entry.question), { entry_id: entry.id });

  function newEntry() {
    const answer = h("textarea", { required: true, rows: 5 });
    return dialog(t("New entry"), (close) => {
      const save = () => settle("entry", t("The entry is live."), { answer: answer.value }).then(close);
      return form(save, h("p", h("b", item.question)), field(t("Answer"), answer), h(".row.end", cancel(close), h("button.primary", t("Save"))));
    });
  }

  const element = h("li.doubt");
  return fill(
    element,
    h(
      ".row",
      h("span.count", { title: t("Asked {0} [time|times]", item.count) }, t("{0}", item.count)),
      h("b.grow", item.question),
      item.unanswered > 0 && badge(t("{0} unanswered", item.unanswered), "warn"),
      item.unsure > 0 && badge(t("{0} unsure", item.unsure)),
      item.disliked > 0 && badge(t("{0} thumbed down", item.disliked), "bad"),
    ),
    others.length > 0 && h(".wordings", h("small", t("Also asked as. Tick any that the bot should learn too:")), others.map((box) => tick(box.value, box)), item.questions.length > SHOWN && h("small", t("and {0} more", item.questions.length - SHOWN))),
    isLikely && hint(isOnlyDisliked ? t("Was answered by") : t("Probably belongs to"), " ", h("a", { href: bot.link(at`entries/${item.entry.id}`) }, item.entry.question), ` (${percent(item.entry.confidence)})`),
    h(
      ".row",
      isOnlyDisliked && h("a.button.primary", { href: bot.link(at`entries/${item.entry.id}`) }, t("Edit the answer")),
      isLikely && !isOnlyDisliked && button(t("Add to this entry"), () => addTo(item.entry), "primary"),
      button(t("New entry"), newEntry, isLikely ? "plain" : "primary"),
      button(isLikely ? t("Another entry…") : t("Add to an entry…"), async () => addTo(await pickEntry(bot, item.candidates))),
      button(t("Refuse"), () => settle("refuse", t("The bot will refuse such questions."))),
      button(t("Dismiss"), () => settle("dismiss", t("Dismissed.")), "link"),
    ),
  );
}
