const WORDS = {
  en: {
    greeting: "Hello! Ask a question, and I'll look for the answer in our help pages.",
    placeholder: "Type your question",
    send: "Send",
    source: "Source: ",
    page: (number) => `page ${number}`,
    experts: (names) => `People who may know: ${names.join(", ")}`,
    reconnecting: "Reconnecting…",
  },
  zh: {
    greeting: "您好！请提问，我会在帮助资料里为您查找答案。",
    placeholder: "请输入您的问题",
    send: "发送",
    source: "来源：",
    page: (number) => `第${number}页`,
    experts: (names) => `可能知道答案的人：${names.join("、")}`,
    reconnecting: "正在重新连接…",
  },
};

const bot = new URLSearchParams(location.search).get("bot") ?? "default";
const [log, input, status] = ["log", "question", "status"].map((id) => document.getElementById(id));
const unanswered = new Map(); // by ref; sent again after a reconnection
let language = navigator.language.startsWith("zh") ? "zh" : "en";
let socket;
let asked = 0;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text, lang: language });
}

function show(...elements) {
  log.append(...elements);
  log.scrollTop = log.scrollHeight;
}

function speak(next) {
  language = document.documentElement.lang = next;
  input.placeholder = input.ariaLabel = WORDS[language].placeholder;
  document.getElementById("send").textContent = WORDS[language].send;
}

function ask(shown, fields) {
  show(element("div", "message customer", shown));
  const ref = String(++asked);
  unanswered.set(ref, JSON.stringify({ ...fields, ref, language, html: true }));
  if (socket.readyState === WebSocket.OPEN) socket.send(unanswered.get(ref));
}

function receive(reply) {
  unanswered.delete(reply.ref);
  if (reply.error) return show(element("div", "message error", reply.error.message));
  speak(reply.language);
  const message = element("div", `message ${reply.kind}`);
  message.innerHTML = reply.html; // The server renders the Markdown, and escapes any HTML in it.
  if (reply.kind !== "community") message.append(...reply.sources.map(citation)); // Its HTML signs each answer.
  if (reply.experts.length) message.append(element("div", "source", WORDS[language].experts(reply.experts.map(({ name }) => name))));
  for (const link of message.querySelectorAll("a")) {
    link.target = "_blank";
    link.href = link.getAttribute("href").replace(/^\/v1\//, "v1/"); // Relative, for a proxy that serves Dayi under a path.
  }
  show(message);
  if (reply.follow_ups.length) show(choices(reply.follow_ups));
}

function citation({ title, section, page, url }) {
  const name = element(url ? "a" : "span", "", [title, section, page && WORDS[language].page(page)].filter(Boolean).join(" · "));
  if (url) name.href = url;
  const line = element("div", "source", WORDS[language].source);
  line.append(name);
  return line;
}

function choices(followUps) {
  const row = element("div", "choices");
  for (const { id, text } of followUps) {
    row.appendChild(element("button", "", text)).onclick = () => ask(text, { entry_id: id });
  }
  return row;
}

function connect() {
  const url = new URL(`v1/bots/${encodeURIComponent(bot)}/chat`, location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url);
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onopen = () => {
    status.textContent = "";
    unanswered.forEach((frame) => socket.send(frame));
  };
  socket.onclose = (event) => {
    if (event.code === 1009) unanswered.clear(); // too large, and it would be again
    status.textContent = WORDS[language].reconnecting;
    setTimeout(connect, 1000);
  };
}

document.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  const question = input.value.trim();
  if (question) ask(question, { question });
  input.value = "";
};

speak(language);
show(element("div", "message", WORDS[language].greeting));
connect();
