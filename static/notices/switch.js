// The page where notices are turned on, which says why not where they cannot be.

import { isKnown, subscribe, worker } from "./push.js";

const $ = (selector) => document.querySelector(selector);
const { known, key } = $("#notices").dataset;
const form = $("#turn-on");

function say(why) {
  for (const reason of document.querySelectorAll("[data-why]"))
    reason.hidden = reason.dataset.why !== why;
}

async function obstacle() {
  // Only Apple's browsers have `standalone`, and of those a Mac has no touch screen.
  if (navigator.standalone === false && navigator.maxTouchPoints) return "home-screen";
  if (!window.PushManager || !window.Notification || !(await worker)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
}

async function turnOn(event) {
  event.preventDefault();
  const button = form.querySelector("button");
  button.disabled = true;
  try {
    const answer = await Notification.requestPermission();
    if (answer !== "granted") return say(answer === "denied" ? "denied" : "unanswered");
    form.elements.subscription.value = await subscribe(key);
    form.submit();
  } catch {
    say("failed");
  } finally {
    button.disabled = false;
  }
}

if (form) {
  form.addEventListener("submit", turnOn);
  const why = await obstacle();
  const working = !why && Boolean(known) && (await isKnown(known).catch(() => false));
  say(why);
  form.hidden = Boolean(why) || working;
  if (!working) $("#are-on")?.remove();
}
