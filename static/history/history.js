// What the lists and sheets of past games ask of the browser.

// The filter's days are those on the page, which are in the viewer's zone.
const zone = document.querySelector("[name=zone]");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.querySelector("#print")?.addEventListener("click", () => print());
