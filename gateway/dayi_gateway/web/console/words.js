import { languageOf } from "../chat.js";
import { CHINESE } from "./chinese.js";

export const language = localStorage.getItem("dayi language") ?? languageOf(navigator.language);

// The English text is the key. {0} and {1} take the values, and [one|many] goes by the first.
export function t(english, ...values) {
  const text = (language === "zh" && CHINESE[english]) || english;
  return text.replace(/\[(\w+)\|(\w+)\]|\{(\d)\}/g, (_, one, many, place) => (one ? (values[0] === 1 ? one : many) : values[place].toLocaleString(language)));
}

export const percent = (share) => (Number.isFinite(share) ? `${Math.round(100 * share)}%` : "–");
export const when = (time) => new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });

// A field of an entry or a document, such as "answer" or "tags.region".
export function fieldName(path) {
  const names = { question: t("Question"), answer: t("Answer"), answers: t("A different answer for each language"), phrasings: t("Other ways to ask"), tags: t("Tags"), follow_ups: t("Follow-ups"), end_date: t("Last day"), draft: t("Draft"), title: t("Title"), text: t("Text") };
  const [name, ...member] = path.split(".");
  return [names[name] ?? name, member.join(".")].filter(Boolean).join(": ");
}

export function partName(part) {
  return { entries: t("Entries"), documents: t("Documents"), threads: t("Threads"), pairs: t("Labelled pairs"), synonyms: t("Synonyms"), specialist: t("Tuned encoder") }[part];
}
