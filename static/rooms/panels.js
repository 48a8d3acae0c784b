// The sheets over a room. Their links work without this, by loading the page with one open.

import { discardEdits } from "../web/patch.js";

// For when the game needs the screen. What was typed is still there when the sheet is opened again.
export function closePanels() {
  for (const panel of document.querySelectorAll("dialog[open]")) panel.close();
}

// Whoever closes a sheet themselves does not want what they changed in it.
function dismiss() {
  const edited = [...document.querySelectorAll("dialog[open] form[data-edited]")];
  closePanels();
  if (!edited.every(discardEdits)) location.replace(document.getElementById("room").dataset.url);
}

addEventListener("cancel", dismiss, true);

for (const panel of document.querySelectorAll("dialog[open]")) {
  panel.removeAttribute("open");
  panel.showModal();
  panel.addEventListener("close", () => panel.querySelector("#panel-error")?.remove());
}

addEventListener("click", (event) => {
  const { target } = event;
  const name = target.closest("[data-panel]")?.dataset.panel;
  if (name || target.closest("[data-close]")) {
    event.preventDefault();
    dismiss();
  }
  if (name === "chat") document.getElementById("say-text").focus();
  else if (name) document.getElementById(`panel-${name}`).showModal();
  else if (target.matches("dialog")) {
    const { top, bottom, left, right } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < left || x > right || y < top || y > bottom) dismiss();
  }
});
