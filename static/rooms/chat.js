// Chat lines, and a glimpse of each new one for a phone whose chat is off the screen.

import { parse } from "../common/patch.js";

const $ = (selector) => document.querySelector(selector);
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);
const GLIMPSE = 4000;

export const lastLine = () => numberOf($("#lines > :last-child"));
let glimpsed = lastLine();

export function addLine(html) {
  const line = parse(html).querySelector("li");
  if (!document.getElementById(line.id)) $("#lines")?.append(line);
  glimpseNewLines();
}

export function glimpseNewLines() {
  const fresh = [...document.querySelectorAll("#lines > li")].filter((line) => numberOf(line) > glimpsed);
  glimpsed = Math.max(glimpsed, lastLine());
  for (const line of fresh.slice(-2)) {
    const { top, bottom } = line.getBoundingClientRect();
    const inSight = top >= 0 && bottom <= innerHeight;
    const toast = document.createElement("p");
    toast.className = inSight ? "unseen" : line.className; // a screen reader hears it either way
    toast.append(...line.cloneNode(true).childNodes);
    $("#toasts").replaceChildren(toast);
    setTimeout(() => toast.remove(), GLIMPSE);
    $("#chat-link").classList.toggle("unread", !inSight);
  }
}

if ($("#chat")) {
  new IntersectionObserver(() => $("#chat-link").classList.remove("unread")).observe($("#chat"));
}
