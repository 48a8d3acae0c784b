// Chat lines, a glimpse of each new one for a phone whose chat is off the screen, and reactions on their seats.

import { parse } from "../web/patch.js";
import { inThisTab } from "../web/storage.js";
import { play } from "../table/sounds.js";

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
  const fresh = [...document.querySelectorAll("#lines > li")].filter(
    (line) => numberOf(line) > glimpsed,
  );
  glimpsed = lastLine();
  for (const line of fresh.slice(-2)) {
    const { top, bottom } = line.getBoundingClientRect();
    const seat = line.dataset.reaction && document.getElementById(`seat-${line.dataset.seat}`);
    const onScreen = top >= 0 && bottom <= innerHeight;
    const onTop = line.matches(".rules"); // A change of rules has a notice of its own there.
    if (onTop && !onScreen) scrollTo(0, 0);
    const inSight = seat || onTop || onScreen;
    const toast = document.createElement("p");
    toast.className = inSight ? "unseen" : line.className; // a screen reader hears it either way
    toast.append(...line.cloneNode(true).childNodes);
    $("#toasts").replaceChildren(toast);
    placeOver(
      $("#toasts"),
      [".last", ".heading", ".tray"].map($).find((part) => part?.offsetParent),
    );
    setTimeout(() => toast.remove(), GLIMPSE);
    if (!inSight) $("#chat-link").classList.add("unread");
    if (seat) react(seat, line.dataset.reaction);
  }
}

// Outside the table, which any move draws anew.
function react(seat, reaction) {
  const bubble = Object.assign(document.createElement("span"), {
    className: "reaction",
    textContent: reaction,
    ariaHidden: true,
  });
  document.body.append(bubble);
  placeOver(bubble, seat.querySelector(".name"), 1);
  play("reaction");
  setTimeout(() => bubble.remove(), GLIMPSE);
}

function placeOver(element, anchor, along = 0.5) {
  const { left, top, width, height } = anchor.getBoundingClientRect();
  element.style.left = `${scrollX + left + width * along}px`;
  element.style.top = `${scrollY + top + height / 2}px`;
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
  if (mover !== lastMover && $(`#speaker [value="${mover}"]`) && !$("#say-text").value)
    $("#speaker").value = mover;
  lastMover = mover;
}

// A draft outlives the page, which any other form replaces.
function setDraft(text) {
  $("#say-text").value = text;
  inThisTab.set(DRAFT, text);
}

if ($("#chat")) {
  $("#say-text").value ||= inThisTab.get(DRAFT) ?? "";
  addEventListener(
    "input",
    ({ target }) => target.id === "say-text" && inThisTab.set(DRAFT, target.value),
  );
  new IntersectionObserver(() => $("#chat-link").classList.remove("unread")).observe($("#chat"));
}
