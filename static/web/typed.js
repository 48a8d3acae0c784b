// Carrying what was typed or unfolded over a change of language or text size, which loads the page.

import { all, hit } from "./dom.js";
import { inThisTab } from "./storage.js";

const FIELDS =
  ":is(input, select, textarea)[name]:not([type=hidden], [type=password], [type=file])";
const fields = () => /** @type {HTMLInputElement[]} */ (all(FIELDS));
const isChoice = (/** @type {HTMLInputElement} */ field) => /radio|checkbox/.test(field.type);
/** @param {HTMLInputElement} field */
const keyOf = (field) => field.id || `${field.name} ${isChoice(field) ? field.value : ""}`;

addEventListener("click", (event) => {
  if (!hit(event, ".reading a")) return;
  const typed = fields().map((one) => [keyOf(one), isChoice(one) ? one.checked : one.value]);
  const open = all("details[id][open]").map((fold) => fold.id);
  inThisTab.set("typed", JSON.stringify([location.pathname, typed, open]));
});

const [path, typed = [], open = []] = JSON.parse(inThisTab.get("typed") || "[]");
inThisTab.set("typed", "");
if (path === location.pathname) {
  const values = new Map(typed);
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  for (const field of fields().filter((one) => values.has(keyOf(one)) && !one.closest("#table"))) {
    const property = isChoice(field) ? "checked" : "value";
    if (field[property] === values.get(keyOf(field))) continue;
    Object.assign(field, { [property]: values.get(keyOf(field)) });
    field.form?.setAttribute("data-edited", "");
  }
}
