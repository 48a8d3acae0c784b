// The sheets over a room. Their links work without this, by loading the page with one open.

export function closePanels() {
  for (const panel of document.querySelectorAll("dialog[open]")) panel.close();
}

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
    closePanels();
  }
  if (name === "chat") document.getElementById("say-text").focus();
  else if (name) document.getElementById(`panel-${name}`).showModal();
  else if (target.matches("dialog")) {
    const { top, bottom, left, right } = target.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    if (x < left || x > right || y < top || y > bottom) closePanels();
  }
});
