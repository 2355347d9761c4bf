import { BASE, fill, h } from "../dom.js";
import { at } from "./api.js";
import { badge, button, cancel, card, confirmed, dialog, field, form, heading, hint, lines, tick, toast } from "./ui.js";
import { t, when } from "./words.js";

export async function settings(bot) {
  const found = await bot.get();
  async function save(changes) {
    const saved = await bot.put("", changes);
    toast(t("Saved."));
    return saved;
  }
  return [heading(t("Settings")), widget(bot, found.settings, save), handover(found, save), await keys(bot, found.settings, save), deletion(bot)];
}

function copyable(text) {
  const code = h("code", text);
  async function copy() {
    getSelection().selectAllChildren(code);
    if (!navigator.clipboard) return; // Without HTTPS, it stays selected for the owner to copy.
    await navigator.clipboard.writeText(text);
    toast(t("Copied."));
  }
  return h(".row.tight.copyable", code, button(t("Copy"), copy));
}

function widget(bot, settings, save) {
  const origins = h("textarea", { rows: 2, value: settings.allowed_origins.join("\n"), placeholder: "https://shop.example" });
  const [title, greeting] = [h("input", { value: settings.title, placeholder: "Dayi" }), h("input", { value: settings.greeting })];
  async function submit() {
    const saved = await save({ allowed_origins: lines(origins.value), title: title.value.trim(), greeting: greeting.value.trim() });
    origins.value = saved.settings.allowed_origins.join("\n");
  }
  return card(
    t("Put it on your site"),
    hint(t("Paste this line into your pages, and list your site below."), " ", h("a", { href: new URL(at`?bot=${bot.name}`, BASE), target: "_blank" }, t("Or link to the chat page."))),
    copyable(`<script src="${new URL("widget.js", BASE)}" data-bot="${bot.name}" async></script>`),
    form(submit, field(t("Allowed sites"), origins, t("One on each line. The widget works on no others.")), h(".columns", field(t("Title"), title), field(t("Greeting"), greeting)), h(".row", h("button.primary", t("Save")))),
  );
}

function handover(found, save) {
  const url = h("input", { type: "url", value: found.settings.webhook_url, placeholder: "https://helpdesk.example/dayi" });
  const state = h(".stack");
  function show({ settings, webhook_secret, undelivered, delivery_error }) {
    const backlog = undelivered > 0 && h("p.note", t("{0} still to be delivered.", undelivered), delivery_error && ` ${t("The last try ended in: {0}", delivery_error)}`);
    fill(state, backlog, settings.webhook_url && webhook_secret && h("details", h("summary", t("The secret that signs each request")), copyable(webhook_secret)));
  }
  show(found);
  return card(
    t("Handing over to a person"),
    hint(t("When the bot has no answer, or a customer asks for someone, the conversation is sent to this address.")),
    form(async () => show(await save({ webhook_url: url.value })), field(t("Webhook address"), url), state, h(".row", h("button.primary", t("Save")))),
  );
}

async function keys(bot, settings, save) {
  const ROLES = { ask: t("Asks"), internal: t("Asks, and is told internal content"), manage: t("Manages this bot") };
  const list = h("ul.list");
  const name = h("input", { required: true, ariaLabel: t("What the key is for"), placeholder: t("What the key is for") });
  const role = h("select", { ariaLabel: t("What it may do") }, Object.entries(ROLES).map(([value, label]) => h("option", { value }, label)));
  const required = h("input", { type: "checkbox", checked: settings.require_key });
  required.onchange = () => save({ require_key: required.checked }).catch((error) => toast(error.message, "failed"));

  async function revoke(key) {
    if (await confirmed(t("Revoke “{0}”?", key.name || key.id), t("Whatever uses it, or a key that was made with it, stops working at once."), t("Revoke"))) await bot.delete(at`keys/${key.id}`).then(show);
  }
  async function create() {
    const { secret } = await bot.post("keys", { name: name.value, role: role.value === "manage" ? "manage" : "ask", internal: role.value !== "ask" });
    name.value = "";
    dialog(t("Your new key"), (close) => h(".stack", h("p", t("Copy it now. It cannot be shown again.")), copyable(secret), h(".row.end", button(t("Done"), () => close(), "primary"))));
    await show();
  }
  async function show() {
    const row = (key) =>
      h("li", h(".grow", h("b", key.name), h("small", [`${key.id}…`, when(key.create_time), key.made_by && t("made with {0}…", key.made_by)].filter(Boolean).join(" · "))), badge(ROLES[key.role === "ask" && key.internal ? "internal" : key.role]), button(t("Revoke"), () => revoke(key), "link"));
    fill(list, (await bot.get("keys")).keys.map(row));
  }
  await show();
  return card(t("Keys"), hint(t("For your colleagues and your own programs. The widget needs none.")), list, form(create, h(".row", name, role, h("button", t("Make a key")))), tick(t("Answer only callers with a key. This turns the widget off."), required));
}

function deletion(bot) {
  const warning = t("Its content, history, questions, keys and settings are deleted for good. Only the admin key can do this.");
  async function remove() {
    const name = h("input", { required: true, autocomplete: "off" });
    name.oninput = () => name.setCustomValidity(name.value.trim() === bot.name ? "" : t("That is not this bot's name."));
    const isDeleted = await dialog(t("Delete “{0}”?", bot.name), (close) =>
      form(() => bot.delete("").then(() => close(true)), h("p", warning), field(t("Type its name to confirm"), name), h(".row.end", cancel(close), h("button.danger", t("Delete")))),
    );
    if (!isDeleted) return;
    location.hash = "#/";
    toast(t("Deleted."));
  }
  return card(t("Delete this bot"), hint(warning), h(".row", button(t("Delete this bot…"), remove, "danger")));
}
