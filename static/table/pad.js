// The keypad of a real-dice room. It only types and adds; the server judges the sum.

import { version } from "./table.js";

const $ = (selector) => document.querySelector(selector);
const SETTLING = 700; // milliseconds

let begunAt = null; // the version at which the number in the box was begun
let late = false; // whether the pad has moved on since
let sure = $("#pad [name=sure]")?.value ?? ""; // the points that the server last asked about

// An entry is for the turn that it was begun in, however long the typing takes.
export const entryFields = () => ({ version: begunAt ?? version(), sure });

export function entryRefused(askedAbout = "") {
  sure = askedAbout;
  if (sure) settle("#enter-points");
  if (late) type("");
}

export function turnChanged(entered) {
  sure = "";
  if (entered || !$("#points")?.value) type("");
  else markLate(true);
  settle(".pad .pair button:enabled");
}

// A tap that comes at once was meant for what the screen showed before: it may be a double tap.
function settle(selector) {
  const buttons = document.querySelectorAll(selector);
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SETTLING);
}

function type(text) {
  if ($("#points")) $("#points").value = text;
  noteTyping();
}

function noteTyping() {
  begunAt = $("#points")?.value ? (begunAt ?? version()) : null;
  if (begunAt === null) markLate(false);
}

function markLate(isLate) {
  late = isLate;
  document.body.classList.toggle("entry-late", late);
}

addEventListener("input", ({ target }) => target.id === "points" && noteTyping());

addEventListener("click", ({ target }) => {
  const key = target.closest("[data-type], [data-add], [data-erase], [data-clear]");
  if (!key) return;
  const digits = $("#points").value.replace(/\D/g, "");
  if (key.dataset.add) type(String(Number(digits) + Number(key.dataset.add)));
  else if (key.dataset.type) type((digits + key.dataset.type).slice(0, 6));
  else type("erase" in key.dataset ? digits.slice(0, -1) : "");
});

noteTyping();
