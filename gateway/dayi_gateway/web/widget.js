// <script src="https://dayi.example/widget.js" data-bot="shop" async></script>
(async (script) => {
  const near = (name) => new URL(name, script.src).href;
  const [{ createChat, languageOf, WORDS }, { fill, h, icon }] = await Promise.all([import(near("chat.js")), import(near("dom.js"))]);
  const { bot = "default", language: tag, tags } = script.dataset;
  const language = languageOf(tag || document.documentElement.lang || navigator.language);
  let chat;

  const panel = h(".panel", { role: "dialog", ariaLabel: WORDS[language].open, hidden: true });
  const launcher = h("button.launcher", { ariaLabel: WORDS[language].open, ariaExpanded: false, onclick: toggle }, icon("chat"));

  // No socket is opened for a visitor who never asks.
  function toggle() {
    chat ??= createChat({ bot, language, tags: tags && JSON.parse(tags), onClose: toggle });
    launcher.ariaExpanded = panel.hidden;
    panel.hidden = !panel.hidden;
    if (!panel.firstChild) fill(panel, chat.element);
    (panel.hidden ? launcher : chat).focus();
  }

  panel.onkeydown = (event) => {
    event.stopPropagation(); // The page cannot see that this is typing, and would take it for its shortcuts.
    if (event.key === "Escape" && !event.isComposing) toggle();
  };

  // In a shadow root, neither the page's styles nor the chat's reach the other.
  const host = document.createElement("dayi-chat");
  const widget = h(".widget", { hidden: true, lang: language }, panel, launcher);
  fill(host.attachShadow({ mode: "open" }), h("link", { rel: "stylesheet", href: near("chat.css"), onload: () => (widget.hidden = false) }), widget);
  if (!document.body) await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  document.body.append(host);
})(document.currentScript);
