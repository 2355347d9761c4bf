// The chat, which both the page at / and the widget show.
import { connect } from "./connection.js";
import { BASE, fill, h, icon, randomId } from "./dom.js";
import { replyMessage } from "./replies.js";

export const WORDS = {
  en: {
    greeting: "Hello! Ask a question, and I'll look for the answer in our help pages.",
    placeholder: "Type your question",
    send: "Send",
    open: "Ask a question",
    close: "Close the chat",
    conversation: "Conversation",
    reconnecting: "Reconnecting…",
    helpful: "This helped",
    unhelpful: "This did not help",
    thanks: "Thanks for telling us.",
    contact: "Your e-mail or phone, so that we can reply",
    leave: "Leave it",
    left: "Thank you. We'll be in touch.",
    failed: "That did not go through. Please try again.",
    too_many_requests: "You are asking too quickly. Wait a moment, and try again.",
  },
  zh: {
    greeting: "您好！请提问，我会在帮助资料里为您查找答案。",
    placeholder: "请输入您的问题",
    send: "发送",
    open: "在线提问",
    close: "关闭对话",
    conversation: "对话",
    reconnecting: "正在重新连接…",
    helpful: "有帮助",
    unhelpful: "没有帮助",
    thanks: "感谢您的反馈。",
    contact: "请留下邮箱或电话，方便我们回复",
    leave: "提交",
    left: "谢谢，我们会尽快联系您。",
    failed: "提交失败，请重试。",
    too_many_requests: "提问太频繁了，请稍后再试。",
  },
};
const KEPT = 100; // messages, as the customer goes from page to page

export const languageOf = (tag) => (tag.toLowerCase().startsWith("zh") ? "zh" : "en");

export function createChat({ bot, language, tags, onClose }) {
  const address = (path) => new URL(`v1/bots/${encodeURIComponent(bot)}/${path}`, BASE);
  const memory = `dayi ${address("")}`;
  const state = recalled(memory) ?? { session: randomId(16), language, messages: [], unanswered: [] };
  const words = () => WORDS[state.language];
  let send, isComposing;

  const title = h("h1", "Dayi");
  const status = h("p.status", { role: "status" });
  const greeting = h(".message");
  const log = h(".log", { role: "log", tabIndex: 0 }, greeting);
  const typing = h(".typing", { "aria-hidden": "true", hidden: true }, h("i"), h("i"), h("i"));
  const input = h("input", { autocomplete: "off", enterKeyHint: "send", maxLength: 2000, onkeydown: guardEnter });
  const button = h("button.primary");
  const close = onClose && h("button.icon", { type: "button", onclick: onClose }, icon("close"));
  const header = h("header", h("img", { src: new URL("icon.svg", BASE), alt: "", width: 28, height: 28 }), title, status, close);
  const element = h("section.chat", header, log, typing, h("form", { onsubmit: submit }, input, button));
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => (isComposing = false));

  // In an input method, Enter picks the characters. Safari reports it only after that has ended, with the code 229.
  function guardEnter(event) {
    if (event.key === "Enter" && (isComposing || event.isComposing || event.keyCode === 229)) event.preventDefault();
  }

  function submit(event) {
    event.preventDefault();
    const question = input.value.trim();
    if (question) ask(question, { question });
    input.value = "";
  }

  function ask(shown, fields) {
    send({ ...fields, ref: randomId(8), session: state.session, language: state.language, tags, html: true });
    add({ asked: shown });
  }

  function add(message) {
    state.messages = [...state.messages, message].slice(-KEPT);
    state.language = message.language ?? state.language;
    refresh();
    show(message);
  }

  function show(message) {
    const asked = log.lastElementChild;
    if (message.asked) log.append(h(".message.customer", message.asked));
    else if (message.error) log.append(h(".message.error", words()[message.error.code] ?? message.error.message));
    else log.append(...[replyMessage(message), thumbs(message), choices(message), contactForm(message)].filter(Boolean));
    log.scrollTop = log.scrollHeight;
    // A reply that is taller than the log is read from its start.
    if (!message.asked) log.scrollTop += Math.min(0, asked.nextElementSibling.getBoundingClientRect().top - log.getBoundingClientRect().top - 48);
  }

  function refresh() {
    element.lang = state.language;
    input.placeholder = input.ariaLabel = words().placeholder;
    log.ariaLabel = words().conversation;
    button.textContent = words().send;
    if (close) close.ariaLabel = words().close;
    typing.hidden = !state.unanswered.length;
    try {
      sessionStorage.setItem(memory, JSON.stringify(state));
    } catch {} // Storage may be turned off, and the chat works without it.
  }

  const post = (path, body) => fetch(address(path), { method: "POST", body: JSON.stringify(body) }).then(({ ok }) => ok, () => false);

  function thumbs(reply) {
    if (!["faq", "document", "community"].includes(reply.kind)) return null;
    const own = WORDS[reply.language];
    const note = h("span", { role: "status" });
    const buttons = [true, false].map((helpful) =>
      h(`button.icon.${helpful ? "up" : "down"}`, { ariaLabel: helpful ? own.helpful : own.unhelpful, ariaPressed: reply.helpful === helpful, onclick: () => vote(helpful) }, icon("up")),
    );
    async function vote(helpful) {
      if (!(await post("feedback", { reply_id: reply.id, helpful }))) return (note.textContent = own.failed);
      [reply.helpful, note.textContent, buttons[0].ariaPressed, buttons[1].ariaPressed] = [helpful, own.thanks, helpful, !helpful];
      refresh();
    }
    return h(".thumbs", buttons, note);
  }

  function choices({ follow_ups, language }) {
    const buttons = follow_ups.map(({ id, text }) => h("button", { onclick: () => ask(text, { entry_id: id }) }, text));
    return buttons.length ? h(".choices", { lang: language }, buttons) : null;
  }

  function contactForm(reply) {
    if (!reply.handed_over || state.hasLeftContact) return null;
    log.querySelector(".contact")?.remove();
    const own = WORDS[reply.language];
    const field = h("input", { required: true, maxLength: 200, autocomplete: "email" });
    const note = h("span", own.contact);
    const form = h("form.contact", h("label", note, field), h("button", own.leave));
    form.onsubmit = async (event) => {
      event.preventDefault();
      state.hasLeftContact = await post("contact", { reply_id: reply.id, contact: field.value });
      if (!state.hasLeftContact) return (note.textContent = own.failed);
      form.replaceWith(h(".message", own.left));
      input.focus();
      refresh();
    };
    return form;
  }

  // A browser cannot read why a socket was refused, but it can read this.
  async function dress() {
    const found = await fetch(address("appearance")).then((response) => response.json(), () => ({}));
    fill(title, found.title || "Dayi");
    fill(greeting, found.error?.message || found.greeting || WORDS[language].greeting).classList.toggle("error", !!found.error);
    return found.title;
  }

  send = connect(address("chat"), state.unanswered, { onReply: add, onState: (isUp) => fill(status, !isUp && words().reconnecting) });
  state.messages.forEach(show);
  refresh();
  function focus() {
    input.focus();
    log.scrollTop = log.scrollHeight;
  }
  return { element, focus, dressed: dress() };
}

function recalled(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name));
  } catch {
    return null;
  }
}
