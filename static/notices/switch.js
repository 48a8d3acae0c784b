// The page where notices are turned on, which says why not where they cannot be.

import { $, all, find } from "../web/dom.js";
import { isKnown, subscribe, worker } from "./push.js";

const { known, key } = $("#notices").dataset;
const form = find("form#turn-on");

/** @param {string} [why] */
function say(why) {
  for (const reason of all("[data-why]")) reason.hidden = reason.dataset.why !== why;
}

async function obstacle() {
  // Only Apple's browsers have `standalone`, and of those a Mac has no touch screen.
  if (navigator.standalone === false && navigator.maxTouchPoints) return "home-screen";
  if (!window.PushManager || !window.Notification || !(await worker)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
}

/** @param {HTMLFormElement} form */
async function turnOn(form) {
  const button = $("button", form);
  button.disabled = true;
  try {
    const answer = await Notification.requestPermission();
    if (answer !== "granted") return say(answer === "denied" ? "denied" : "unanswered");
    $("input[name=subscription]", form).value = await subscribe(key);
    form.submit();
  } catch {
    say("failed");
  } finally {
    button.disabled = false;
  }
}

if (form) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    turnOn(form);
  });
  const why = await obstacle();
  const working = !why && Boolean(known) && (await isKnown(known).catch(() => false));
  say(why);
  form.hidden = Boolean(why) || working;
  if (!working) find("#are-on")?.remove();
}
