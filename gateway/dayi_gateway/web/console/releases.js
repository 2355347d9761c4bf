import { fill, h } from "../dom.js";
import { at } from "./api.js";
import { badge, button, card, empty, field, heading, hint, refresh, toast } from "./ui.js";
import { language, partName, t, when } from "./words.js";

export async function releases(bot) {
  const found = (await bot.get("releases")).releases;
  async function rollBack({ id }) {
    await bot.post(at`releases/${id}/restore`);
    refresh();
    toast(t("That release now answers, until the next edit."));
  }
  const row = (release, place) =>
    h("li", h(".grow", h("b", when(release.create_time)), h("small", `${release.id.slice(0, 8)} · ${release.encoder.split("/").at(-1) || release.model}`)), place ? button(t("Roll back"), () => rollBack(release)) : badge(t("Answering"), "good"));
  const parts = [...new Set(found.map(({ part }) => part))].sort();
  return [
    heading(t("Releases")),
    hint(t("Edits answer at once, and the bot then trains a new release. Rolling back changes the models, and leaves your content as it is.")),
    await training(bot, refresh),
    parts.length ? parts.map((part) => card(partName(part), h("ul.list", found.filter((one) => one.part === part).map(row)))) : card("", empty(t("Nothing yet."))),
  ];
}

// Shows what is being trained, for as long as it is on the page.
export async function training(bot, onDone) {
  const element = h(".card", { hidden: true });
  function part({ part, stage, done, error }) {
    if (error && !stage) return h("p.problem", `${partName(part)}: ${error}`);
    const step = language === "en" && stage ? ` · ${stage}` : "";
    return field(`${t("Training")} · ${partName(part)}${step}`, h("progress", stage ? { value: done } : {}));
  }
  async function poll() {
    const jobs = (await bot.get().catch(() => null))?.training ?? [];
    if (!jobs.length && !element.hidden && element.isConnected) onDone?.();
    fill(element, jobs.map(part), hint(t("The bot already answers. It gets better when this is done."))).hidden = !jobs.length;
    setTimeout(() => element.isConnected && poll(), 1500);
  }
  await poll();
  return element;
}
