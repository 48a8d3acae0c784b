// A question on the table. Dice are picked as in a room, and the answer is a plain post.

import "../table/keys.js";
import { keepPick, showPick } from "../table/picking.js";

addEventListener("change", ({ target }) => target.closest(".tray") && keepPick(target));

document.addEventListener("submit", (event) => {
  if (event.submitter?.getAttribute("aria-disabled") === "true") event.preventDefault();
});

showPick();
