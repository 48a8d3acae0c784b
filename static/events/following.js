// An event's page, kept up to date. It asks now and then, since nothing on it is a matter of seconds.

import { $, find } from "../web/dom.js";
import { fetchSoon } from "../web/fetching.js";
import { posting } from "../web/page.js";
import { parse, patch } from "../web/patch.js";

async function hasChanged() {
  const { poll, stamp } = $("#event").dataset;
  return !poll || (await (await fetchSoon(poll)).json()).stamp !== stamp;
}

async function look() {
  if (document.hidden || posting() || !(await hasChanged())) return;
  const reply = await fetchSoon($("#event").dataset.url);
  const fresh = reply.ok && find("#event", parse(await reply.text()));
  if (fresh) patch($("#event"), fresh);
}

const tryToLook = () => look().catch(() => {}); // The next look mends whatever this one missed.

function lookLater() {
  const seconds = Number($("#event").dataset.every) * (0.75 + Math.random() / 2);
  setTimeout(() => tryToLook().then(lookLater), 1000 * seconds);
}

document.addEventListener("visibilitychange", tryToLook);
lookLater();
