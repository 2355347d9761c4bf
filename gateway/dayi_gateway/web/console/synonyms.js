import { h, randomId } from "../dom.js";
import { at } from "./api.js";
import { button, form, heading, hint, lines, pagedList, toast } from "./ui.js";
import { t } from "./words.js";

export async function synonyms(bot) {
  function group({ id, words = [], etag }) {
    const input = h("input", { value: words.join(", "), required: true, ariaLabel: t("Words, with commas between"), placeholder: t("parcel, package, shipment") });
    async function save() {
      await bot.put(at`synonyms/${id ?? `s${randomId(5)}`}`, { words: lines(input.value.replace(/[,，、]/g, "\n")), etag });
      if (!id) input.value = "";
      toast(t("Saved."));
      await list.show();
    }
    const remove = () => bot.delete(at`synonyms/${id}`, etag).then(() => list.show());
    return form(save, h(".row.tight", input, id ? [h("button", t("Save")), button(t("Remove"), remove, "link")] : h("button.primary", t("Add"))));
  }
  const list = pagedList(async (token) => {
    const page = await bot.get(at`synonyms?page_token=${token}`);
    return [page.synonyms.map((one) => h("li", h(".grow", group(one)))), page.next_page_token];
  }, () => t("No synonyms yet."));
  await list.show();
  return [heading(t("Synonyms")), hint(t("Your own names for one thing, such as a product's nickname. The bot already knows everyday ones.")), h(".card", group({}), list.element)];
}
