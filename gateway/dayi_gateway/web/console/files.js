import { fill, h } from "../dom.js";
import { at } from "./api.js";
import { training } from "./releases.js";
import { action, badge, button, card, confirmed, empty, field, heading, hint, refresh, toast } from "./ui.js";
import { partName, t, when } from "./words.js";

const PARTS = ["entries", "documents", "threads", "pairs", "synonyms"];

export async function files(bot) {
  const stage = h(".stack", { "aria-live": "polite" });
  const picker = h("input", { type: "file", multiple: true, onchange: action(() => take([...picker.files])) });
  const zone = h("label.drop", picker, h("b", t("Drop files here, or choose them")), h("small", t("Spreadsheets, manuals, forum archives, and exports from Azure, QnA Maker, Rasa, Dialogflow, Chatopera or MaxKB. Up to 50 MB.")));
  zone.ondragover = (event) => (event.preventDefault(), zone.classList.add("over"));
  zone.ondragleave = () => zone.classList.remove("over");
  zone.ondrop = action(({ dataTransfer }) => (zone.ondragleave(), take([...dataTransfer.files])));

  function take(chosen) {
    picker.value = "";
    return chosen.length && preview(chosen, {});
  }

  function send(chosen, options) {
    const bar = h("progress", { value: 0 });
    fill(stage, field(options.dry_run ? t("Reading…") : t("Importing…"), bar));
    return bot.upload(`imports?${new URLSearchParams(options)}`, chosen, (sent) => (sent < 1 ? (bar.value = sent) : bar.removeAttribute("value")));
  }

  async function preview(chosen, options) {
    try {
      const read = await send(chosen, { ...options, dry_run: true });
      const who = [["", read.internal ? t("As usual: {0} of these are internal", read.internal) : t("As usual: anyone who can chat")], ["false", t("Anyone who can chat")], ["true", t("Only callers with a key")]];
      const audience = h("select", who.map(([value, label]) => h("option", { value }, label)));
      const go = () => store(chosen, { ...options, ...(audience.value && { internal: audience.value }) });
      fill(stage, h("h2", chosen.map(({ name }) => name).join(", ")), whatWasRead(read), field(t("Who may be told this"), audience), h(".row", button(t("Import"), go, "primary"), button(t("Cancel"), () => fill(stage))));
    } catch (error) {
      const columns = h("input", { value: options.columns ?? "", placeholder: "question=A,answer=B" });
      const retry = error.message.includes("--columns") && [field(t("Which columns hold what"), columns), h(".row", button(t("Try again"), () => preview(chosen, { columns: columns.value })))];
      fill(stage, h("p.problem", error.message), retry);
    }
  }

  async function store(chosen, options) {
    try {
      const done = await send(chosen, options);
      refresh();
      toast(t("{0} added, {1} updated, {2} retired.", done.added, done.updated, done.retired));
    } catch (error) {
      const settle = (label, option) => button(label, () => store(chosen, { ...options, [option]: true }));
      const choices = error.status === 409 && h(".row", settle(t("Let the file win"), "overwrite"), settle(t("Keep what is here"), "keep_existing"));
      fill(stage, h("p.problem", error.message.replace(/ Import with --overwrite.*/, "")), choices);
    }
  }

  return [heading(t("Import and export")), await training(bot), h(".card", zone, stage), await imports(bot), exports(bot)];
}

function whatWasRead(read) {
  const counts = PARTS.filter((part) => read[part]).map((part) => badge(`${partName(part)}: ${t("{0}", read[part])}`, "good"));
  const sample = ({ title, text, phrasings }) => h("li", h(".grow", h("b", title), h("small.clipped", text)), phrasings > 0 && h("small.aside", t("{0} [phrasing|phrasings]", phrasings + 1)));
  return [h(".row", counts), read.notes.map((note) => h("p.note", note)), h(".scrolling", h("ul.list", read.samples.map(sample)))];
}

async function imports(bot) {
  async function undo({ id }) {
    if (!(await confirmed(t("Undo this import?"), t("What it added goes, and what it changed comes back. Later edits stay."), t("Undo")))) return;
    const { restored, left } = await bot.post(at`imports/${id}/undo`);
    refresh();
    toast(t("{0} put back. {1} had changed since, and stayed.", restored, left));
  }
  const names = (files) => files.slice(0, 5).map((name) => name.split(/[\\/]/).at(-1)).join(", ") + (files.length > 5 ? ", …" : "");
  const row = (one) => h("li", h(".grow", h("b", names(one.files)), h("small", `${when(one.create_time)} · ${t("{0} added, {1} updated, {2} retired.", one.added, one.updated, one.retired)}`)), button(t("Undo"), () => undo(one)));
  const rows = (await bot.get("imports")).imports.map(row);
  return card(t("Recent imports"), rows.length ? h("ul.list", rows) : empty(t("Nothing yet.")));
}

function exports(bot) {
  async function download(format) {
    const href = URL.createObjectURL(await bot.download(`export?format=${format}`));
    h("a", { href, download: `${bot.name}.${format}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const formats = { xlsx: "Excel", csv: "CSV", "azure.xlsx": t("Azure's table"), jsonl: t("Everything (JSON Lines)") };
  return card(t("Export"), hint(t("A table holds the entries. Edit it and import it again.")), h(".row", Object.entries(formats).map(([format, label]) => button(label, () => download(format)))));
}
