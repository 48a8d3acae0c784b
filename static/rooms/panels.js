// The sheets over a room. Their links work without this, by loading the page with one open.

import { $, all, find, hit } from "../web/dom.js";
import { discardEdits } from "../web/patch.js";

// For when the game needs the screen. What was typed is still there when the sheet is opened again.
export function closePanels() {
  for (const panel of all("dialog[open]")) panel.close();
}

// Whoever closes a sheet themselves does not want what they changed in it.
function dismiss() {
  const edited = all("dialog[open] form[data-edited]");
  closePanels();
  if (!edited.every(discardEdits)) location.replace($("#room").dataset.url);
}

addEventListener("cancel", dismiss, true);

/** @param {HTMLDialogElement} panel */
function show(panel) {
  panel.showModal();
  if (find("#seating", panel)) import("./seating.js"); // Only a host between games needs it.
}

for (const panel of all("dialog[open]")) {
  panel.removeAttribute("open");
  show(panel);
  panel.addEventListener("close", () => find("#panel-error", panel)?.remove());
}

addEventListener("click", (event) => {
  const { target } = event;
  const wanted = hit(event, "[data-panel]")?.dataset.panel; // "people-12" unfolds that row too
  const name = wanted?.split("-")[0];
  if (name || hit(event, "[data-close]")) {
    event.preventDefault();
    dismiss();
  }
  if (name === "chat") {
    document.body.classList.add("chatting");
    $("#say-text").focus();
  } else if (name) {
    show($(`dialog#panel-${name}`));
    find(`#row-${wanted}`)?.setAttribute("open", "");
  } else if (target instanceof HTMLDialogElement) {
    const { top, bottom, left, right } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < left || x > right || y < top || y > bottom) dismiss();
  }
});
