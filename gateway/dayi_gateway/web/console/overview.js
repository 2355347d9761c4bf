import { h } from "../dom.js";
import { at } from "./api.js";
import { card, empty, heading, hint, meter } from "./ui.js";
import { language, percent, t } from "./words.js";

export async function overview(bot, days = "30") {
  const [statistics, ...content] = await Promise.all([
    bot.get(at`statistics?days=${days}&utc_offset_minutes=${-new Date().getTimezoneOffset()}`),
    ...["entries", "documents", "threads"].map(async (part) => (await bot.get(`${part}?page_size=1`))[part].length),
  ]);
  const total = (name) => statistics.days.reduce((sum, day) => sum + day[name], 0);
  const periods = [7, 30, 90].map((count) => h("option", { value: count, selected: count === +days }, t("Last {0} days", count)));
  const period = h("select", { ariaLabel: t("Period"), onchange: () => (location.hash = bot.link(`overview/${period.value}`)) }, periods);
  if (!total("questions")) return [heading(t("Overview"), period), firstSteps(bot, content.some(Boolean))];

  const votes = total("helpful") + total("unhelpful");
  const titles = await Promise.all(statistics.top_entries.map(({ name }) => bot.get(at`entries/${name}`).then((entry) => entry.question, () => null)));
  const entryRows = statistics.top_entries.map((tally, place) => [titles[place] ? h("a", { href: bot.link(at`entries/${tally.name}`) }, titles[place]) : tally.name, tally]);
  return [
    heading(t("Overview"), period),
    h(
      ".columns.three",
      chart(t("Questions"), t("{0}", total("questions")), t("{0} unanswered", total("questions") - total("answered")), statistics.days, (day) => day.questions),
      chart(t("Answer rate"), percent(total("answered") / total("questions")), t("{0} answered", total("answered")), statistics.days, (day) => day.answered / day.questions, true),
      chart(t("Helpfulness"), percent(total("helpful") / votes), t("{0} [vote|votes]", votes), statistics.days, (day) => day.helpful / (day.helpful + day.unhelpful), true),
    ),
    h(".columns", ranking(t("Top questions"), statistics.top_questions.map((tally) => [tally.name, tally])), ranking(t("Top entries"), entryRows)),
  ];
}

function firstSteps(bot, hasContent) {
  const step = (page, title, text) => h("li", h("a", { href: bot.link(page) }, title), hint(text));
  return card(
    hasContent ? t("No customer has asked anything yet") : t("Three steps to a working bot"),
    h(
      "ol.steps",
      step("files", t("Import your FAQ"), t("A spreadsheet with questions and answers, your manuals, or another product's export.")),
      step("try", t("Try it"), t("Ask as a customer would, and see why each reply was given.")),
      step("settings", t("Put it on your site"), t("One line of HTML. Charts appear here once customers ask.")),
    ),
  );
}

function chart(title, figure, detail, days, valueOf, isShare) {
  const top = isShare ? 1 : Math.max(1, ...days.map(valueOf));
  const dayName = ({ name }) => new Date(`${name}T12:00`).toLocaleDateString(language, { month: "short", day: "numeric" });
  const shown = (value) => (isShare ? percent(value) : t("{0}", value));
  const bars = days.map((day) => {
    const label = `${dayName(day)}: ${shown(valueOf(day))}`;
    return h("span", { role: "img", title: label, ariaLabel: label }, h("i", { style: { height: `${(100 * valueOf(day)) / top || 0}%` } }));
  });
  return card(title, h("p.figure", h("b", figure), h("span", detail)), h(".chart", h("small", shown(top)), h(".bars", bars)), h(".axis", h("small", dayName(days[0])), h("small", dayName(days.at(-1)))));
}

function ranking(title, rows) {
  const row = ([name, tally]) => {
    const trouble = [tally.answered < tally.questions && t("{0} unanswered", tally.questions - tally.answered), tally.unhelpful && t("{0} thumbed down", tally.unhelpful)];
    return h("li", h(".grow", name, h("small", trouble.filter(Boolean).join(" · "))), meter(tally.questions / rows[0][1].questions), h("span.number", t("{0}", tally.questions)));
  };
  return card(title, rows.length ? h("ul.list", rows.map(row)) : empty(t("Nothing yet.")));
}
