import { h, randomId } from "../dom.js";
import { at } from "./api.js";
import { pickEntry } from "./entries.js";
import { history } from "./history.js";
import { merged } from "./merging.js";
import { button, card, confirmed, field, form, heading, hint, lines, preview, tick, toast } from "./ui.js";
import { t } from "./words.js";

const BLANK = { question: "", answer: "", phrasings: [], answers: {}, tags: {}, follow_ups: [] };

export async function editor(bot, id) {
  const path = at`entries/${id || `q${randomId(5)}`}`;
  const stored = id ? await bot.find(path) : BLANK;
  const back = h("a", { href: bot.link("entries") }, t("← All entries"));
  if (!stored) return [back, heading(t("This entry has been deleted")), await entryHistory(bot, path)];

  const text = (value, rows) => h("textarea", { value: value ?? "", rows });
  const box = (name) => h("input", { type: "checkbox", checked: !!stored[name] });
  const question = h("input", { value: stored.question, required: true, ...(!id && { "data-first": "" }) });
  // A copy of the answer under a language would hide any change that is made to the answer.
  const own = (language) => (stored.answers[language] === stored.answer ? "" : stored.answers[language]);
  const [answer, english, chinese] = [text(stored.answer, 7), text(own("en"), 3), text(own("zh"), 3)];
  english.placeholder = chinese.placeholder = t("The answer above");
  const phrasings = text(stored.phrasings.join("\n"), 7);
  const tags = text(Object.entries(stored.tags).map((tag) => tag.filter(Boolean).join(":")).join("\n"), 2);
  const end = h("input", { type: "date", value: stored.end_date ?? "" });
  const boxes = Object.fromEntries(["draft", "internal", "context_only", "refusal"].map((name) => [name, box(name)]));
  const links = await followUps(bot, stored.follow_ups, () => touch());
  // A box that was not typed in keeps what is stored, which may have line breaks or colons that typing could not.
  const unlessSame = (input, name, read) => ((first) => () => (input.value === first ? stored[name] : read(input.value)))(input.value);
  const readPhrasings = unlessSame(phrasings, "phrasings", lines);
  const readTags = unlessSame(tags, "tags", (typed) => Object.fromEntries(lines(typed).map((line) => line.match(/^([^:：]*)[:：]?(.*)$/).slice(1).map((side) => side.trim()))));

  async function save() {
    let entry = {
      ...stored,
      question: question.value.trim(),
      answer: answer.value,
      answers: Object.fromEntries([["en", english.value], ["zh", chinese.value]].filter(([, value]) => value.trim())),
      phrasings: readPhrasings(),
      tags: readTags(),
      follow_ups: links.read(),
      end_date: end.value,
      ...Object.fromEntries(Object.entries(boxes).map(([name, input]) => [name, input.checked])),
    };
    for (let base = stored; ; ) {
      try {
        await bot.put(path, entry);
        break;
      } catch (error) {
        if (error.status !== 412) throw error;
        const theirs = await bot.get(path).catch((gone) => (gone.status === 404 ? { ...base, etag: "" } : Promise.reject(gone)));
        [entry, base] = [await merged(base, entry, theirs), theirs];
        if (!entry) return;
      }
    }
    leave(t("Saved."));
  }

  async function remove() {
    if (!(await confirmed(t("Delete this entry?"), t("It stops answering at once. Its history is kept."), t("Delete")))) return;
    await bot.delete(path, stored.etag);
    leave(t("Deleted."));
  }

  function leave(said) {
    delete fields.dataset.unsaved;
    location.hash = bot.link("entries");
    toast(said);
  }

  const touch = () => (fields.dataset.unsaved = "");
  const fields = form(
    save,
    h(
      ".columns.wide",
      card(
        "",
        field(t("Question"), question),
        field(t("Answer"), answer, t("Customers get it word for word. Markdown works: **bold**, lists and [links](https://…).")),
        h("details", { open: !!(english.value || chinese.value) }, h("summary", t("A different answer for each language")), h(".stack", field(t("Answer in English"), english), field(t("Answer in Chinese"), chinese))),
        field(t("Other ways to ask"), phrasings, t("One on each line. Two or three make the bot markedly better.")),
      ),
      h(
        ".stack",
        card(t("Follow-ups"), links.element),
        card(
          t("When it answers"),
          tick(t("Keep as a draft"), boxes.draft),
          tick(t("Internal: only for callers with a key"), boxes.internal),
          tick(t("Only as a follow-up"), boxes.context_only),
          tick(t("Refuse these questions"), boxes.refusal),
          field(t("Last day"), end, t("In UTC. Leave it empty for no end.")),
          field(t("Tags"), tags, t("One on each line, as region:eu.")),
        ),
      ),
    ),
    h(".row.pinned", h("button.primary", t("Save")), id && button(t("Delete"), remove, "danger")),
  );
  fields.oninput = touch;
  return [back, heading(id ? t("Edit entry") : t("New entry")), fields, id && (await entryHistory(bot, path, stored))];
}

async function followUps(bot, stored, onChange) {
  const list = h(".stack");
  function add({ id, text, question }) {
    const label = h("input", { value: text ?? "", placeholder: question, ariaLabel: t("Label of the button for “{0}”", question), "data-id": id });
    const row = h(".row.tight", label, button(t("Remove"), () => (row.remove(), onChange()), "link"));
    list.append(row);
  }
  const titles = await Promise.all(stored.map(({ id }) => bot.get(at`entries/${id}`).then((entry) => entry.question, () => id)));
  stored.forEach((link, place) => add({ ...link, question: titles[place] }));
  const choose = async () => {
    const entry = await pickEntry(bot);
    if (entry) add({ id: entry.id, question: entry.question }), onChange();
  };
  return {
    element: h(".stack", hint(t("Buttons under the answer, which lead to other entries.")), list, h(".row", button(t("Add a follow-up"), choose))),
    read: () => [...list.querySelectorAll("input")].map((input) => ({ id: input.dataset.id, text: input.value.trim() })),
  };
}

function entryHistory(bot, path, current) {
  const show = (entry) => [h("b", entry.question), preview(entry.answer)];
  return history(bot, path, current, "entry", show, (entry) => t("{0} [phrasing|phrasings]", entry.phrasings.length + 1));
}
