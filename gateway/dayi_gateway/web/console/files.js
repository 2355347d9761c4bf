import { fill, h } from "../dom.js";
import { at } from "./api.js";
import { training } from "./releases.js";
import { action, badge, button, card, confirmed, empty, field, heading, hint, refresh, tick, toast } from "./ui.js";
import { fieldName, partName, t, when } from "./words.js";

const PARTS = ["entries", "documents", "threads", "pairs", "synonyms"];
const total = (read) => PARTS.reduce((sum, part) => sum + read[part], 0);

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
    return bot.upload(`imports?${new URLSearchParams(Object.entries(options).filter(([, value]) => value !== ""))}`, chosen, (sent) => (sent < 1 ? (bar.value = sent) : bar.removeAttribute("value")));
  }

  // Each choice reads the files again, so that the plan on the page is always the one that Import carries out.
  async function preview(chosen, options) {
    try {
      const read = await send(chosen, { ...options, dry_run: true });
      // Whoever uploads again a file of which nothing is left wants it back.
      const isAllDeleted = read.still_deleted > 0 && read.still_deleted === total(read);
      if (isAllDeleted && !("restore_deleted" in options)) return await preview(chosen, { ...options, restore_deleted: true });
      const go = button(t("Import"), () => store(chosen, options), "primary");
      go.disabled = read.conflicts > 0;
      const controls = choices(read, options, (changes) => preview(chosen, { ...options, ...changes }));
      fill(stage, h("h2", chosen.map(({ name }) => name).join(", ")), whatWasRead(read), plan(read), controls, h(".row", go, button(t("Cancel"), () => fill(stage))));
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
      if (error.status === 409) await preview(chosen, options); // Someone has edited the bot since the preview.
      else fill(stage, h("p.problem", error.message));
    }
  }

  return [heading(t("Import and export")), await training(bot), h(".card", zone, stage), await imports(bot), exports(bot)];
}

function whatWasRead(read) {
  const counts = PARTS.filter((part) => read[part]).map((part) => badge(`${partName(part)}: ${t("{0}", read[part])}`, "good"));
  const sample = ({ title, text, phrasings }) => h("li", h(".grow", h("b", title), h("small.clipped", text)), phrasings > 0 && h("small.aside", t("{0} [phrasing|phrasings]", phrasings + 1)));
  return [h(".row", counts), read.notes.map((note) => h("p.note", note)), h("details", { open: read.added === total(read) }, h("summary", t("How the start was read")), h(".scrolling", h("ul.list", read.samples.map(sample))))];
}

function plan(read) {
  const actions = {
    conflicts: [t("Changed both here and in the file, or from another file"), "bad"],
    made_public: [t("Will be made public"), "bad"],
    retired: [t("Will be retired, since the file no longer has them"), "bad"],
    updated: [t("Will be updated"), "good"],
    made_internal: [t("Will be made internal"), "warn"],
    kept_internal: [t("Will stay internal, unless you choose “Anyone who can chat”"), "warn"],
    still_deleted: [t("Deleted by hand, and will stay deleted"), "warn"],
    added: [t("Will be added"), "good"],
  };
  const line = ({ id, title, fields }) => h("li", h(".grow", h("b", title), h("small.clipped", [id, ...fields.map(fieldName)].join(" · "))));
  const groups = Object.entries(actions).filter(([action]) => read[action]).map(([action, [label, kind]]) => {
    const listed = read.plan.filter((item) => item.action === action);
    const rest = read[action] > listed.length && hint(t("{0} more are not listed.", read[action] - listed.length));
    return h("details.planned", { open: kind !== "good" }, h("summary", label, " ", badge(t("{0}", read[action]), kind)), h(".scrolling", h("ul.list", listed.map(line)), rest));
  });
  return groups.length ? groups : hint(t("Nothing will change."));
}

function choices(read, options, choose) {
  const select = (value, labels, changes) => {
    const items = Object.entries(labels).map(([one, label]) => h("option", { value: one, selected: one === value }, label));
    return h("select", { onchange: action(({ target }) => choose(changes(target.value))) }, items);
  };
  const usual = options.internal ? t("As usual") : read.internal ? t("As usual: {0} of these are internal", read.internal) : t("As usual: anyone who can chat");
  const audience = select(options.internal ?? "", { "": usual, false: t("Anyone who can chat"), true: t("Only callers with a key") }, (internal) => ({ internal }));
  const settled = ["overwrite", "keep_existing"].find((option) => options[option]) ?? "";
  const winners = { "": t("Choose…"), overwrite: t("Let the file win"), keep_existing: t("Keep what is here") };
  const winner = select(settled, winners, (option) => ({ overwrite: option === "overwrite", keep_existing: option === "keep_existing" }));
  const restore = h("input", { type: "checkbox", checked: !!options.restore_deleted, onchange: action(() => choose({ restore_deleted: restore.checked })) });
  return [
    (read.conflicts > 0 || settled) && field(t("Where they disagree"), winner),
    (read.still_deleted > 0 || !!options.restore_deleted) && tick(t("Bring back what was deleted by hand"), restore),
    field(t("Who may be told this"), audience),
  ];
}

async function imports(bot) {
  async function undo({ id }) {
    if (!(await confirmed(t("Undo this import?"), t("What it added goes, and what it changed comes back. Later edits stay, and nothing internal becomes public."), t("Undo")))) return;
    const { restored, left, kept_internal } = await bot.post(at`imports/${id}/undo`);
    refresh();
    toast(t("{0} put back. {1} had changed since, and stayed.", restored, left) + (kept_internal ? ` ${t("{0} stayed internal.", kept_internal)}` : ""));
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
