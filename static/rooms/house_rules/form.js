// The rules form, live. The server works everything out; this sends it each edit and patches in the reply.

import { $, all, fieldsOf, find, hit } from "../../web/dom.js";
import { fetchSoon } from "../../web/fetching.js";
import { parse, patch } from "../../web/patch.js";

const PAUSE = 400; // in typing
const STILL_HERE = 30_000;

const form = $("form#rules");
const touched = new Set(); // since the form was last sent, so that its reply knows nothing of them
let queue = Promise.resolve();
let pause = 0;

/** One at a time, since each builds on the reply to the last.
 * @param {Edit} [options] */
function send(options) {
  clearTimeout(pause);
  queue = queue.then(() => update(options));
}

/** @param {Edit} edit */
async function update({ button, quietly } = {}) {
  const body = fieldsOf(form);
  if (button?.name) body.set(button.name, button.value);
  touched.clear();
  const reply = await fetchSoon(`${form.action}?live`, { method: "POST", body }).catch(() => null);
  const page = await reply?.text().then(parse, () => null);
  const fresh = reply?.status === 429 ? null : page && find("#rules", page);
  $("#trouble").hidden = Boolean(fresh);
  // Half a number is no mistake yet.
  if (!fresh || (quietly && fresh.matches("[data-refused]"))) return;
  for (const field of touched) carryOver(field, fresh);
  for (const fold of all(".fold[open]:has(.error)", fresh)) $(`details#${fold.id}`).open = true;
  patch(form, fresh);
  settle(button);
}

/** The focus and the eye go to what a reply has changed.
 * @param {Edit["button"]} button */
function settle(button) {
  if (button?.name === "start") {
    $("details#starts").open = false;
    $("#starts-summary").focus();
  } else if (button && document.activeElement === document.body) {
    $("#setting-combinations").focus({ preventScroll: true }); // The button has gone.
  }
  const error = /add|common/.test(button?.name ?? "")
    ? find("#not-added, #own-error")
    : find(".setting:focus-within .error");
  const added = button?.name === "add" ? find("#own-rows > :last-child") : null;
  (error ?? added)?.scrollIntoView({ block: "nearest" });
}

/** @type {(field: HTMLInputElement, fresh: Element) => void} */
function carryOver(field, fresh) {
  const twin = fresh.querySelector(`[id="${field.id}"]`);
  if (twin) Object.assign(twin, { defaultValue: field.value, checked: field.checked });
}

form.addEventListener("input", (event) => {
  event.stopPropagation(); // This form is patched while it is edited, unlike a room's.
  touched.add(event.target);
  clearTimeout(pause);
  pause = setTimeout(() => send({ quietly: true }), PAUSE);
});

form.addEventListener("change", () => send());

form.addEventListener("submit", (event) => {
  const submitter = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (submitter?.matches("[data-saves]")) return;
  event.preventDefault();
  const pressed =
    document.activeElement?.id === "worth" && !submitter?.name ? $("button#add") : submitter;
  send({ button: pressed?.name ? { name: pressed.name, value: pressed.value } : null });
});

// This form has rows that come and go, so the server draws it again in the new language or size.
addEventListener("click", async (event) => {
  const link = hit(event, "a:is(.reading a)");
  if (!link) return;
  event.preventDefault();
  await fetchSoon(link.href, { redirect: "manual" }).catch(() => {});
  form.submit();
});

// The host is in the room for as long as this page is open.
const stay = () => fetchSoon(`${form.dataset.url}?live`, { method: "HEAD" }).catch(() => {});
setInterval(stay, STILL_HERE);
stay();

// A refused form was answered to a post, which a reload would send again.
history.replaceState(null, "", form.dataset.url);
find("#rules .card .error")?.closest("[id^=setting-], .field")?.scrollIntoView({ block: "center" });
