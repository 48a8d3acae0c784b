// What every page does: times in the viewer's zone, Copy and Share, and no double posts.

import { $, all, hit } from "./dom.js";
import "./typed.js";

// The styles of games/language/dates.py.
/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const PARTS = {
  short: { year: "numeric", month: "short", day: "numeric" },
  near: { month: "short", day: "numeric" },
  time: { timeStyle: "short" },
};
/** @type {Record<string, string[]>} */
const TIME_STYLES = {
  datetime: ["short", "time"],
  date: ["short"],
  time: ["time"],
  near: ["near", "time"],
};
/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};
// The page's language, as it is written in the browser's country.
const { lang, dataset } = document.documentElement;
export const locale = navigator.languages.find((one) => one.split("-")[0] === lang) ?? lang;

// A table that is wider than the screen says so, in the line before it.
const widths = new ResizeObserver(() => {
  for (const line of all(".sideways")) {
    const box = line.nextElementSibling;
    if (box) line.hidden = box.scrollWidth <= box.clientWidth;
  }
});

/** Finishes what the server has drawn. Call it again after patching the page. */
export function dress() {
  widths.disconnect();
  for (const box of all(".sideways + *")) widths.observe(box);
  for (const time of all("time[data-style]")) {
    const parts = TIME_STYLES[time.dataset.style].map((part) => {
      formats[part] ??= new Intl.DateTimeFormat(locale, PARTS[part]);
      const text = formats[part].format(new Date(time.dateTime));
      return part === "time" ? text : text.replace(/^1(?=\s)/, dataset.first ?? "1");
    });
    time.textContent = parts.join(", ");
  }
}
dress();

// For the dates that the server words itself: in a download, a chart or a list of choices.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
// biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS
document.cookie = `tenk_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.documentElement.classList.toggle("can-share", "share" in navigator);

/** @param {Found<"button">} button */
async function copy(button) {
  const input = /** @type {HTMLInputElement} */ (document.getElementById(button.dataset.copy));
  input.select();
  // Plain HTTP, which is what a home network has, offers no clipboard but the old command.
  if (!document.execCommand("copy")) await navigator.clipboard?.writeText(input.value);
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

addEventListener("click", (event) => {
  const button = hit(event, "button[data-copy], button[data-share]");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.share) {
    const url = $(`input#${button.dataset.share}`).value;
    const title = $('meta[property="og:title"]').content;
    navigator.share({ title, url }).catch(() => {}); // closing the share sheet is no error
  }
});

let postedAt = -Infinity;
export const posting = () => performance.now() - postedAt < 5000;

// A second click would cancel the first reply, and with it a new guest's cookie.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || hit(event, "form")?.method !== "post") return;
  if (posting()) event.preventDefault();
  else postedAt = performance.now();
});
addEventListener("pageshow", () => (postedAt = -Infinity));

// A question that opens at the foot of the screen would otherwise hide its answer.
addEventListener(
  "toggle",
  (event) => hit(event, ".confirm[open]")?.scrollIntoView({ block: "nearest" }),
  true,
);
