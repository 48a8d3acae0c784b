// The seating's arrows move a row in place, and Save sends the order. Without this, each one posts.

import { markEdited } from "../web/patch.js";

addEventListener("click", (event) => {
  const arrow = event.target.closest(".seating button");
  if (!arrow) return;
  event.preventDefault();
  markEdited(arrow.form);
  const row = arrow.closest("li");
  // Its neighbour is the one that moves, so the arrow keeps the focus.
  if (arrow.name === "up") row.after(row.previousElementSibling);
  else row.before(row.nextElementSibling);
  if (getComputedStyle(arrow).visibility === "hidden") {
    row.querySelector(`button:not([name="${arrow.name}"])`).focus();
  }
});
