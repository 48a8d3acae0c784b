// Waiting for a game's analysis, and putting it into the page without a reload.

import { $, all } from "../web/dom.js";
import { dress } from "../web/page.js";
import { parse, patch } from "../web/patch.js";

const LONGEST_WAIT = 10_000;
const notice = $("#pending");

/** @param {string} url */
async function ask(url) {
  const reply = await fetch(url);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply;
}

async function isShown() {
  const { pending } = await (await ask(notice.dataset.progress)).json();
  if (pending) {
    const words = $("span", notice);
    if (words.textContent !== pending) words.textContent = pending;
    return false;
  }
  const page = parse(await (await ask(location.pathname + location.search)).text());
  for (const part of all("[data-reviewed]", page)) patch($(`#${part.id}`), part);
  dress();
  notice.className = "unseen";
  notice.textContent = notice.dataset.done;
  return true;
}

/** @param {number} delay */
async function wait(delay) {
  await new Promise((resolve) => setTimeout(resolve, delay));
  if (!(await isShown().catch(() => false))) wait(Math.min(delay * 1.3, LONGEST_WAIT));
}

wait(400);
