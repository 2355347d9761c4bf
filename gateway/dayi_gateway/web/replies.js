// A reply as customers see it, in the chat and in the console.
import { BASE, h } from "./dom.js";

const WORDS = {
  en: { source: "Source: ", page: (number) => `page ${number}`, experts: (names) => `People who may know: ${names.join(", ")}` },
  zh: { source: "来源：", page: (number) => `第${number}页`, experts: (names) => `可能知道答案的人：${names.join("、")}` },
};

export function replyMessage(reply) {
  const words = WORDS[reply.language];
  const message = h(`.message.${reply.kind}`, { lang: reply.language });
  message.innerHTML = reply.html; // The server renders the Markdown, and escapes any HTML in it.
  if (reply.kind !== "community") message.append(...reply.sources.map((source) => citation(source, words))); // Its HTML signs each answer.
  if (reply.experts.length) message.append(h(".source", words.experts(reply.experts.map(({ name }) => name))));
  for (const link of message.querySelectorAll("a")) {
    const address = link.getAttribute("href");
    Object.assign(link, { target: "_blank", rel: "noopener", href: address.startsWith("/v1/") ? new URL(address.slice(1), BASE) : address });
  }
  return message;
}

function citation({ title, section, page, url }, words) {
  const name = [title, section, page && words.page(page)].filter(Boolean).join(" · ");
  return h(".source", words.source, url ? h("a", { href: url }, name) : name);
}
