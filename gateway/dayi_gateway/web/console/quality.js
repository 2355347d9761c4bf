import { fill, h } from "../dom.js";
import { at } from "./api.js";
import { button, cancel, card, dialog, empty, field, heading, hint, toast } from "./ui.js";
import { percent, t } from "./words.js";

export async function quality(bot) {
  const trial = await bot.get("trial");
  const confused = trial.confusions.map(({ ids, questions, count, example }) =>
    pair(bot, ids.map((id, place) => ({ id, question: questions[place] })), t("Mixed up {0} [time|times], as in “{1}”", count, example)),
  );
  const duplicates = h("div", hint(t("Comparing…")));
  bot.get("duplicates?top=100&entries_only=true").then(
    (found) => fill(duplicates, pairs(found.duplicates.map(({ a, b, score }) => pair(bot, [a, b], t("{0} likely to be the same", percent(score)))))),
    (error) => fill(duplicates, h("p.problem", error.message)),
  );
  return [
    heading(t("Quality")),
    strictness(bot, trial),
    card(t("Duplicates"), hint(t("Entries that ask the same thing split the bot's confidence between them.")), duplicates),
    card(t("Entries that get confused"), hint(t("Merge them, or give each more phrasings that tell it from the other.")), pairs(confused)),
    card(t("Phrasings that may be misfiled"), hint(t("The phrasings most like each of these belong to another entry.")), pairs(trial.misfiled.map((one) => misfiled(bot, one)))),
  ];
}

const pairs = (rows) => (rows.length ? h("ul.list", rows) : empty(t("None found.")));

function strictness(bot, { threshold, strictness, with_entry, without_entry }) {
  const slider = h("input", { type: "range", min: 1, max: 20, value: Math.round(20 * threshold), oninput: show });
  const [needed, figures] = [h("b"), h(".stack", { "aria-live": "polite" })];

  function show() {
    const at = strictness[slider.value - 1];
    slider.ariaValueText = needed.textContent = percent(at.threshold);
    fill(
      figures,
      with_entry > 0 && split(t("{0} [question|questions] that an entry answers", with_entry), [["good", t("answered rightly"), at.right], ["bad", t("answered wrongly"), at.wrong], ["plain", t("not answered"), at.unanswered]]),
      without_entry > 0 && split(t("{0} [question|questions] whose entry was taken away", without_entry), [["good", t("rightly not answered"), without_entry - at.wrong_without_entry], ["bad", t("answered wrongly"), at.wrong_without_entry]]),
      hint(with_entry ? t("These are your own phrasings, tried on a copy of the bot that had not seen them. Real customers are usually harder.") : t("Give entries a few phrasings each, and the bot will test itself on them after its next training.")),
    );
  }

  async function save() {
    await bot.put("", { threshold: slider.value / 20 });
    toast(t("Saved."));
  }
  show();
  const scale = h(".axis", h("small", t("Answers more")), h("small", t("Makes fewer mistakes")));
  return card(t("Strictness"), field([t("Answer only when at least this sure:"), " ", needed], slider), scale, figures, h(".row", button(t("Save"), save, "primary")));
}

function split(title, parts) {
  const total = parts.reduce((sum, [, , count]) => sum + count, 0);
  const legend = parts.map(([kind, label, count]) => h("span", h(`i.${kind}`), h("b", t("{0}", count)), ` ${label} (${percent(count / total)})`));
  return h("div", h("h3", title), h(".split", parts.map(([kind, , count]) => h(`i.${kind}`, { style: { flexGrow: count } }))), h(".legend", legend));
}

function misfiled(bot, { phrasing, ids, questions }) {
  async function move() {
    const [from, to] = ids.map((id) => at`entries/${id}`);
    // It is added first, so that a failure loses nothing.
    const taker = await bot.get(to);
    await bot.put(to, { ...taker, phrasings: [...taker.phrasings, phrasing] });
    const giver = await bot.get(from);
    await bot.put(from, { ...giver, phrasings: giver.phrasings.filter((text) => text !== phrasing) });
    row.remove();
    toast(t("Moved."));
  }
  const place = (label, side) => h("div", h("small", label, " ", h("a", { href: bot.link(at`entries/${ids[side]}`) }, questions[side])));
  const row = h("li", h(".grow", h("b", phrasing), place(t("Now under:"), 0), place(t("Seems to suit:"), 1)), button(t("Move"), move));
  return row;
}

function pair(bot, two, why) {
  async function merge() {
    const entries = await Promise.all(two.map(({ id }) => bot.get(at`entries/${id}`)));
    const choice = (entry, close) => h(".stack", h("b", entry.question), h("pre", entry.answer), button(t("Keep this one"), () => close(entry), "primary"));
    const kept = await dialog(t("Which answer should stay?"), (close) => [
      hint(t("It takes the other's phrasings, and the other is deleted.")),
      h(".columns", entries.map((entry) => choice(entry, close))),
      h(".row.end", cancel(close)),
    ]);
    if (!kept) return;
    await bot.post(at`entries/${kept.id}/merge`, { other_id: entries.find((entry) => entry !== kept).id });
    row.remove();
    toast(t("Merged."));
  }
  const links = two.map(({ id, question }) => h("div", h("a", { href: bot.link(at`entries/${id}`) }, question)));
  const row = h("li", h(".grow", links, h("small", why)), button(t("Merge…"), merge));
  return row;
}
