import { createChat, languageOf } from "./chat.js";

const language = (document.documentElement.lang = languageOf(navigator.language));
const chat = createChat({ bot: new URLSearchParams(location.search).get("bot") ?? "default", language });
document.querySelector("main").append(chat.element);
chat.focus();
document.title = (await chat.dressed) || document.title;
