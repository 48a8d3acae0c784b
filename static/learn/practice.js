// A question on the table. Dice are picked as in a room, and the answer is a plain post.

import { hit } from "../web/dom.js";
import "../table/keys.js";
import { notePick, showPick } from "../table/picking.js";

addEventListener("change", (event) => {
  const die = hit(event, ".tray input");
  if (die) notePick(die);
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.getAttribute("aria-disabled") === "true") event.preventDefault();
});

showPick();
