// What every page does: times in the viewer's zone, Copy and Share, and no double posts.

const TIME_STYLES = {
  datetime: { dateStyle: "medium", timeStyle: "short" },
  date: { dateStyle: "medium" },
  time: { timeStyle: "short" },
  near: { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
};
const formats = {};
// The page's language, as it is written in the browser's country.
const { lang } = document.documentElement;
const locale = navigator.languages.find((one) => one.split("-")[0] === lang) ?? lang;

export function showTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const { style } = time.dataset;
    time.textContent = (formats[style] ??= new Intl.DateTimeFormat(
      locale,
      TIME_STYLES[style],
    )).format(new Date(time.dateTime));
  }
}
showTimes();

// For the dates that the server words itself: in a download, a chart or a list of choices.
const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `tenk_zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

document.documentElement.classList.toggle("can-share", "share" in navigator);

async function copy(button) {
  const input = document.getElementById(button.dataset.copy);
  input.select();
  // Plain HTTP, which is what a home network has, offers no clipboard but the old command.
  if (!document.execCommand("copy")) await navigator.clipboard?.writeText(input.value);
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 2000);
}

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-share]");
  if (button?.dataset.copy) copy(button);
  if (button?.dataset.share) {
    const url = document.getElementById(button.dataset.share).value;
    const title = document.querySelector('[property="og:title"]').content;
    navigator.share({ title, url }).catch(() => {}); // closing the share sheet is no error
  }
});

let postedAt = -Infinity;
export const posting = () => performance.now() - postedAt < 5000;

// A second click would cancel the first reply, and with it a new guest's cookie.
addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (posting()) event.preventDefault();
  else postedAt = performance.now();
});
addEventListener("pageshow", () => (postedAt = -Infinity));

// A question that opens at the foot of the screen would otherwise hide its answer.
addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".confirm[open]")) target.scrollIntoView({ block: "nearest" });
  },
  true,
);
