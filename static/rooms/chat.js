// Chat lines, a glimpse of each new one for a phone whose chat is off the screen, and reactions on
// their seats.

import { play } from "../table/sounds.js";
import { $, all, find, hit } from "../web/dom.js";
import { parse } from "../web/patch.js";
import { inThisTab } from "../web/storage.js";

const GLIMPSE = 4000;
const DRAFT = `draft:${$("#room").dataset.id}`;
const SPEAKER = `speaker:${$("#room").dataset.id}`;
const TURN = `speaker-turn:${$("#room").dataset.id}`;
const box = () => $("input#say-text");
/** @param {Element | null} line */
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);

// The room's last line may be from before this member's time, and so not on the page.
export const lastLine = () =>
  Math.max(numberOf(find("#lines > :last-child")), Number(find("#lines")?.dataset.last ?? 0));
let glimpsed = lastLine();

/** @param {string} html */
export function addLine(html) {
  const line = $("li", parse(html));
  if (!document.getElementById(line.id)) {
    find(`#lines > [data-run="${line.dataset.run}"]`)?.remove();
    find("#lines")?.append(line);
  }
  if (document.activeElement?.id === "say-text") $("#say").scrollIntoView({ block: "nearest" });
  glimpseNewLines();
}

export function glimpseNewLines() {
  const fresh = all("#lines > li").filter((line) => numberOf(line) > glimpsed);
  glimpsed = lastLine();
  for (const line of fresh.slice(-2)) {
    const { top, bottom, height } = line.getBoundingClientRect();
    const seat = line.dataset.reaction && find(`.seat[data-seats~="${line.dataset.seat}"]`);
    const onScreen = height > 0 && top >= 0 && bottom <= innerHeight;
    const onTop = line.matches(".rules"); // A change of rules has a notice of its own there.
    if (onTop && !onScreen) scrollTo(0, 0);
    const inSight = seat || onTop || onScreen;
    const toast = document.createElement("p");
    toast.className = inSight ? "unseen" : line.className; // a screen reader hears it either way
    toast.append(...line.cloneNode(true).childNodes);
    $("#toasts").replaceChildren(toast);
    setTimeout(() => toast.remove(), GLIMPSE);
    if (!inSight) $("#chat-link").classList.add("unread");
    if (seat) react(seat, line.dataset.reaction);
  }
}

/** Shows it outside the table, which any move draws anew.
 * @type {(seat: Element, reaction: string) => void} */
function react(seat, reaction) {
  const bubble = Object.assign(document.createElement("span"), {
    className: "reaction",
    textContent: reaction,
    ariaHidden: "true",
  });
  document.body.append(bubble);
  const { right, top, height } = $(".name", seat).getBoundingClientRect();
  bubble.style.left = `${scrollX + right}px`;
  bubble.style.top = `${scrollY + top + height / 2}px`;
  play("reaction");
  setTimeout(() => bubble.remove(), GLIMPSE);
}

/** @type {(post: Post, form: HTMLFormElement, fields: URLSearchParams) => Promise<void>} */
export async function sendChat(post, form, fields) {
  const speaker = find("select#speaker");
  if (speaker) fields.set("seat", speaker.value);
  const typed = form.id === "say" ? fields.get("text") : "";
  if (typed) setDraft("");
  if (!(await post(form, fields)) && typed && !box().value) setDraft(typed);
}

let lastMover = inThisTab.get(TURN);

// A shared device speaks as whoever it was last passed to, or whoever was chosen since.
export function followMover() {
  const { mover } = $("#table").dataset;
  if (mover === lastMover) return;
  if (find("#chat") && !box().value) speakAs(mover);
  lastMover = mover;
  inThisTab.set(TURN, mover);
}

/** @param {string | null} seat */
function speakAs(seat) {
  if (!seat || !find(`#speaker [value="${seat}"]`)) return;
  $("select#speaker").value = seat;
  inThisTab.set(SPEAKER, seat);
}

/** A draft outlives the page, which any other form replaces.
 * @param {string} text */
function setDraft(text) {
  box().value = text;
  inThisTab.set(DRAFT, text);
}

if (find("#chat")) {
  box().value ||= inThisTab.get(DRAFT) ?? "";
  addEventListener(
    "input",
    (event) => hit(event, "#say-text") && inThisTab.set(DRAFT, box().value),
  );
  speakAs(inThisTab.get(SPEAKER));
  addEventListener("change", (event) => speakAs(hit(event, "select#speaker")?.value ?? null));
  new IntersectionObserver(() => $("#chat-link").classList.remove("unread")).observe($("#chat"));
}
