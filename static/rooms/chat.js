// Chat lines, and a glimpse of each new one for a phone whose chat is off the screen.

import { parse } from "../common/patch.js";
import { inThisTab } from "../common/storage.js";

const $ = (selector) => document.querySelector(selector);
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);
const GLIMPSE = 4000;
const DRAFT = `draft:${$("#room").dataset.id}`;

export const lastLine = () => numberOf($("#lines > :last-child"));
let glimpsed = lastLine();
let lastMover = null;

export function addLine(html) {
  const line = parse(html).querySelector("li");
  if (!document.getElementById(line.id)) $("#lines")?.append(line);
  glimpseNewLines();
}

export function glimpseNewLines() {
  const fresh = [...document.querySelectorAll("#lines > li")].filter((line) => numberOf(line) > glimpsed);
  glimpsed = lastLine();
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

export async function sendChat(post, form, fields) {
  if ($("#speaker")) fields.set("seat", $("#speaker").value);
  const typed = form.id === "say" ? fields.get("text") : "";
  if (typed) setDraft("");
  if (!(await post(form, fields)) && typed && !$("#say-text").value) setDraft(typed);
}

// A shared device speaks as whoever it was last passed to.
export function followMover() {
  const { mover } = $("#table").dataset;
  if (mover !== lastMover && $(`#speaker [value="${mover}"]`) && !$("#say-text").value) $("#speaker").value = mover;
  lastMover = mover;
}

// A draft outlives the page, which any other form replaces.
function setDraft(text) {
  $("#say-text").value = text;
  inThisTab.set(DRAFT, text);
}

if ($("#chat")) {
  $("#say-text").value ||= inThisTab.get(DRAFT) ?? "";
  addEventListener("input", ({ target }) => target.id === "say-text" && inThisTab.set(DRAFT, target.value));
  new IntersectionObserver(() => $("#chat-link").classList.remove("unread")).observe($("#chat"));
}
