// The rules form, live. The server works everything out; this sends it each edit and patches in the reply.

import { fetchSoon } from "../../web/fetching.js";
import { parse, patch } from "../../web/patch.js";

const $ = (selector) => document.querySelector(selector);
const PAUSE = 400; // in typing
const STILL_HERE = 30_000;

const form = $("#rules");
const touched = new Set(); // since the form was last sent, so that its reply knows nothing of them
let queue = Promise.resolve();
let pause = 0;

// One at a time, since each builds on the reply to the last.
function send(options) {
  clearTimeout(pause);
  queue = queue.then(() => update(options));
}

async function update({ button, quietly } = {}) {
  const body = new URLSearchParams(new FormData(form));
  if (button?.name) body.set(button.name, button.value);
  touched.clear();
  const reply = await fetchSoon(`${form.action}?live`, { method: "POST", body }).catch(() => null);
  const fresh = (await reply?.text().then(parse, () => null))?.getElementById("rules");
  $("#trouble").hidden = Boolean(fresh) && reply.status !== 429;
  // Half a number is no mistake yet.
  if (!$("#trouble").hidden || (quietly && fresh.matches("[data-refused]"))) return;
  for (const field of touched) carryOver(field, fresh);
  for (const fold of fresh.querySelectorAll(".fold[open]:has(.error)"))
    $(`#${fold.id}`).open = true;
  patch(form, fresh);
  settle(button);
}

// The focus and the eye go to what a reply has changed.
function settle(button) {
  if (button?.name === "start") {
    $("#starts").open = false;
    $("#starts-summary").focus();
  } else if (button && document.activeElement === document.body) {
    $("#setting-combinations").focus({ preventScroll: true }); // The button has gone.
  }
  const error = /add|common/.test(button?.name)
    ? $("#not-added, #own-error")
    : $(".setting:focus-within .error");
  const added = button?.name === "add" ? $("#own-rows > :last-child") : null;
  (error ?? added)?.scrollIntoView({ block: "nearest" });
}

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
  const { submitter } = event;
  if (submitter?.matches("[data-saves]")) return;
  event.preventDefault();
  const { name, value } =
    document.activeElement.id === "worth" && !submitter?.name ? $("#add") : (submitter ?? {});
  send({ button: name && { name, value } });
});

// The host is in the room for as long as this page is open.
const stay = () => fetchSoon(`${form.dataset.url}?live`, { method: "HEAD" }).catch(() => {});
setInterval(stay, STILL_HERE);
stay();

// A refused form was answered to a post, which a reload would send again.
history.replaceState(null, "", form.dataset.url);
$("#rules .card .error")?.closest("[id^=setting-], .field")?.scrollIntoView({ block: "center" });
