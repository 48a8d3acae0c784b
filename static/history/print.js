// The Print button of a score sheet.

document.querySelector("#print")?.addEventListener("click", () => print());
