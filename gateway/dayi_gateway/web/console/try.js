import { fill, h, randomId } from "../dom.js";
import { replyMessage } from "../replies.js";
import { at } from "./api.js";
import { badge, button, card, empty, form, heading, hint, meter, tick, toast } from "./ui.js";
import { language, percent, t } from "./words.js";

const STAGES = {
  classifier: t("Quick look at the entries"),
  matcher: t("Close look at the entries"),
  reader: t("Reading the documents"),
  similarity: t("Searching the threads"),
  summarizer: t("Summarising a thread"),
  experts: t("Finding who could answer"),
};

export async function tryIt(bot) {
  const [{ threshold }, session] = [await bot.get("trial").catch(() => ({})), randomId(8)];
  const input = h("input", { required: true, "data-first": "", ariaLabel: t("Question"), placeholder: t("Ask as a customer would") });
  const insider = h("input", { type: "checkbox" });
  const result = h(".columns", { "aria-live": "polite" });

  async function ask(fields) {
    const reply = await bot.post("ask", { ...fields, session, language, html: true, explain: true, log: false, public: !insider.checked });
    const choices = reply.follow_ups.map(({ id, text }) => button(text, () => ask({ entry_id: id })));
    fill(
      result,
      card(t("The reply"), h(".stack", replyMessage(reply), h(".row", choices))),
      card(t("Why"), h("p", why(reply, threshold)), h("h3", t("Nearest entries")), nearest(reply, fields.question), stages(reply)),
    );
  }

  function nearest({ candidates, confidence }, question) {
    async function teach({ id }) {
      await bot.post("review", { action: "phrasing", questions: [question], entry_id: id });
      toast(t("Added as a way to ask."));
    }
    const row = (one) =>
      h("li", h(".grow", h("a", { href: bot.link(at`entries/${one.id}`) }, one.question)), meter(one.confidence), h("span.number", percent(one.confidence)), question && confidence < 1 && button(t("It's this"), () => teach(one), "link"));
    return candidates.length ? h("ul.list", candidates.map(row)) : empty(t("None."));
  }

  const asking = form(() => ask({ question: input.value }), h(".row.tight", input, h("button.primary", t("Ask"))), tick(t("Include internal content"), insider));
  return [heading(t("Try it")), hint(t("What you ask here is not counted, reviewed or handed over.")), h(".card", asking), result];
}

function why({ kind, reason, confidence, degraded }, threshold) {
  const [found, needed] = [percent(confidence), percent(threshold)];
  if (degraded) return t("A part of Dayi was down, so this reply was made without it.");
  if (reason) return { picked: t("This was chosen from the suggestions."), refused: t("It is like questions that you told the bot to refuse."), person: t("It asks for a person. With a webhook set, a customer would be handed over.") }[reason];
  if (kind === "faq" && confidence === 1) return t("The question is one of this entry's phrasings.");
  return {
    faq: t("The bot is {0} sure of this entry, and needs {1} to answer.", found, needed),
    document: t("No entry fitted as well as this section, of which the bot is {0} sure. It needs {1}.", found, needed),
    community: t("No entry fitted as well as this thread, of which the bot is {0} sure. It needs {1}.", found, needed),
    clarify: t("The best match has {0}, under the {1} needed to answer, but enough to suggest.", found, needed),
    no_answer: t("The best entry has {0}, far under the {1} needed, and nothing else answers.", found, needed),
    social: t("It is a greeting or thanks, and no entry answers it."),
  }[kind];
}

function stages({ stages = [] }) {
  const row = ({ name, confidence, milliseconds, failed }) =>
    h("li", h(".grow", STAGES[name]), failed && badge(t("Failed"), "bad"), h("small.aside", `${milliseconds.toFixed(1)} ms`), h("span.number", percent(confidence ?? NaN)));
  return stages.length > 0 && [h("h3", t("Steps")), h("ul.list", stages.map(row))];
}
