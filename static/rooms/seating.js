// The seating's arrows move a row in place, and Save sends the order. Without this, each one posts.

import { $, hit } from "../web/dom.js";
import { markEdited } from "../web/patch.js";

addEventListener("click", (event) => {
  const arrow = hit(event, ".seating button");
  const row = hit(event, "li");
  if (!arrow?.form || !row) return;
  event.preventDefault();
  markEdited(arrow.form);
  // Its neighbour is the one that moves, so the arrow keeps the focus.
  if (arrow.name === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  if (getComputedStyle(arrow).visibility === "hidden") {
    $(`button:not([name="${arrow.name}"])`, row).focus();
  }
});
