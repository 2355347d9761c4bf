// Two people have edited one entry. What only one of them changed is kept, and the rest is put to the second.
import { h } from "../dom.js";
import { button, cancel, dialog } from "./ui.js";
import { fieldName, t } from "./words.js";

const written = (value) => (typeof value === "object" ? Object.entries(value).map(([name, one]) => (one.id ? one.text || one.id : `${name}: ${one}`)).sort().join("\n") : String(value));
const identity = (value) => (Array.isArray(value) ? JSON.stringify(value.map(({ id, text }) => [id, text])) : written(value));

// Gives the entry to save, or nothing if the owner would rather go on editing.
export async function merged(base, mine, theirs) {
  const entry = { ...theirs };
  const [removed, added] = [missingFrom(mine.phrasings, base.phrasings), missingFrom(base.phrasings, mine.phrasings)];
  entry.phrasings = [...new Set([...missingFrom(removed, theirs.phrasings), ...added])];
  const clashes = [];
  for (const name of Object.keys(mine).filter((name) => name !== "phrasings" && name !== "etag")) {
    const [before, own, other] = [base, mine, theirs].map((one) => identity(one[name]));
    if (own === before || own === other) continue;
    if (other === before) entry[name] = mine[name];
    else clashes.push(name);
  }
  if (!clashes.length) return entry;

  const side = (title, one, name) => h("div", h("small", title), h("pre", written(one[name])));
  const winner = await dialog(t("Someone else has just changed this entry"), (close) => [
    clashes.map((name) => [h("h3", fieldName(name)), h(".columns", side(t("Theirs"), theirs, name), side(t("Yours"), mine, name))]),
    h(".row.end", cancel(close), button(t("Keep theirs"), () => close(theirs)), button(t("Keep mine"), () => close(mine), "primary")),
  ]);
  return winner && { ...entry, ...Object.fromEntries(clashes.map((name) => [name, winner[name]])) };
}

function missingFrom(list, texts) {
  const present = new Set(list);
  return texts.filter((text) => !present.has(text));
}
