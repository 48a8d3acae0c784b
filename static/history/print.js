// The Print button of a score sheet, or of a card of rules of thumb.

document.querySelector("#print").addEventListener("click", () => print());
