// The parts that the console's pages share.
import { fill, h, randomId } from "../dom.js";
import { t } from "./words.js";

export const toasts = h(".toasts", { role: "status" });

export function toast(text, kind = "done") {
  const shown = h(`.toast.${kind}`, text);
  fill(toasts, shown);
  setTimeout(() => shown.remove(), kind === "done" ? 4000 : 12000);
}

// Its control cannot be pressed twice while it runs, and a failure is shown.
export function action(work) {
  return async (event) => {
    event?.preventDefault();
    const control = event?.submitter ?? event?.currentTarget;
    if (control?.ariaBusy) return;
    if (control) control.ariaBusy = true;
    try {
      await work(event);
    } catch (error) {
      toast(error.message, "failed");
    } finally {
      if (control) control.ariaBusy = null;
    }
  };
}

export const button = (label, work, kind = "plain") => h(`button.${kind}`, { type: "button", onclick: action(work) }, label);
export const form = (work, ...children) => h("form.stack", { onsubmit: action(work) }, children);
export const heading = (title, ...controls) => h(".heading", h("h1", { tabIndex: -1 }, title), h(".row", controls));
export const card = (title, ...children) => h("section.card", title && h("h2", title), children);
export const hint = (...children) => h("p.hint", children);
export const empty = (text) => h("p.empty", text);
export const badge = (text, kind = "plain") => h(`span.badge.${kind}`, text);
export const meter = (share) => h("span.meter", h("span", { style: { width: `${100 * share}%` } }));
export const preview = (markdown) => h("small.clipped", markdown.slice(0, 400).replace(/\[(.*?)\]\(.*?\)|\*\*|^#+ |\|(?:-+\|)+/gm, "$1"));
export const lines = (text) => [...new Set(text.split("\n").map((line) => line.trim()).filter(Boolean))];
export const tick = (label, input) => h("label.tick", input, h("span", label));

export function field(label, input, help) {
  input.id = `f${randomId(4)}`;
  if (help) input.setAttribute("aria-describedby", `${input.id}-help`);
  return h(".field", h("label", { htmlFor: input.id }, label), input, help && h("small", { id: `${input.id}-help` }, help));
}

// `build` is given a function that closes the dialog with a result.
export function dialog(title, build) {
  return new Promise((resolve) => {
    const element = h("dialog", { ariaLabel: title, onclose: () => close() });
    function close(result) {
      document.body.append(toasts);
      element.close();
      element.remove();
      resolve(result);
    }
    // Everything outside a modal dialog is hidden behind it.
    document.body.append(fill(element, h("h2", title), build(close), toasts));
    element.showModal();
  });
}

export const cancel = (close) => button(t("Cancel"), () => close());

export function confirmed(title, text, label) {
  return dialog(title, (close) => [h("p", text), h(".row.end", cancel(close), button(label, () => close(true), "primary"))]);
}

// A list that grows a page at a time. `load` takes a page's token, and gives its rows and the next token.
export function pagedList(load, nothing) {
  const [list, more, element] = [h("ul.list"), button(t("Show more"), () => show(next)), h(".stack")];
  let next, turn = 0;
  async function show(token = "") {
    const own = ++turn;
    const [rows, following] = await load(token);
    if (own !== turn) return; // A later search has overtaken it.
    next = following;
    if (token) list.append(...rows);
    else fill(list, rows);
    fill(element, list.firstChild ? list : empty(nothing()), next && h(".row.middle", more));
  }
  return { element, show };
}

export function searchBox(label, search) {
  let timer;
  const input = h("input.search", { type: "search", placeholder: label, ariaLabel: label });
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(action(search), 150);
  };
  return input;
}

export const refresh = () => dispatchEvent(new Event("refresh"));
