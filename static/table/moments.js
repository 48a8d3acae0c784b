// Marking what has just happened: in sound, in words, and by carrying things to where they now lie.

import { $, all, find } from "../web/dom.js";
import { play } from "./sounds.js";
import { say } from "./speech.js";

/** @param {Element | null} element */
const boxOf = (element) => element?.getBoundingClientRect();
const sceneId = () => (find(".tray[id]") ?? $(".scene")).id; // which a new roll or turn changes
const still = matchMedia("(prefers-reduced-motion: reduce)");
const MISHAP = 1500; // milliseconds for which a roll that lost its turn still lies on the felt
let passedAt = -Infinity;

/** Whether a tap on the felt may be meant for the dice of the turn that has just ended. */
export const justPassed = () => performance.now() - passedAt < MISHAP;

export function aboutToChange() {
  const { mover, mood } = $("#table").dataset;
  const picked = all(".tray :checked + .die").map(boxOf);
  return {
    mover,
    mood,
    scene: sceneId(),
    picked,
    total: boxOf(find("#total")),
    aside: boxOf(find(".aside")),
  };
}

/** @param {ReturnType<typeof aboutToChange>} before */
export function mark(before) {
  const { mover, mood } = $("#table").dataset;
  if (sceneId() === before.scene && mover === before.mover && mood === before.mood) return;
  const mine = $("#room").matches(".mine");
  const newTurn = mover !== before.mover || !find(".tray[id]");
  if (mover !== before.mover) passedAt = performance.now();
  document.body.classList.add("moved");
  if ($(".rolled").textContent || mood === "start") play("throw");
  play(mood === "win" && !find(".won, .tv") ? "end" : mood);
  if (mine && newTurn) play("turn");
  announce(newTurn, mine);
  if (!still.matches) carry(before, mood);
  if ((mine && newTurn) || ["start", "win"].includes(mood)) bringIntoView(mood);
  if (mine && document.activeElement?.matches("body, .hand *, .tray *")) {
    (find(".tray:enabled input:has(+ :not(.dim))") ?? find("#controls > button"))?.focus({
      preventScroll: true,
    });
  }
}

/** @type {(before: ReturnType<typeof aboutToChange>, mood: string) => void} */
function carry({ picked, total, aside }, mood) {
  if (mood === "bank") fly(find(".seat .change"), [total, 2]);
  else if (mood === "hot") {
    for (const [at, die] of all(".tray .die").entries()) {
      fly(die, [picked[at] ?? aside, picked[at] ? 1 : 0.3], [boxOf($(".tray")), 0.7]);
    }
  } else if (find(".tray[id]")) {
    for (const [at, die] of all(".aside > .dice:last-child .die").entries()) {
      fly(die, [picked[at], (picked[at]?.width ?? 0) / die.offsetWidth]);
    }
  }
}

/** Flies it to where it lies, by way of each stop.
 * @type {(element: Element | null, ...stops: Stop[]) => void} */
function fly(element, ...stops) {
  if (!element) return;
  const to = element.getBoundingClientRect();
  const transform = [];
  for (const [box, scale] of stops) {
    if (!box) return;
    const x = box.x + box.width / 2 - to.x - to.width / 2;
    const y = box.y + box.height / 2 - to.y - to.height / 2;
    transform.push(`translate(${x}px, ${y}px) scale(${scale})`);
  }
  element.animate(
    { transform: [...transform, "none"], easing: "ease-in-out" },
    100 + 380 * stops.length,
  );
}

/** Scrolls to the dice, unless a message is being typed.
 * @param {string} mood */
function bringIntoView(mood) {
  const box = find("input#say-text");
  if (box?.value && box === document.activeElement) return;
  const behavior = still.matches ? "auto" : "smooth";
  // At the start, what the lobby had above the table is still there, but about to go.
  if (mood === "start") scrollTo({ top: 0, behavior });
  else $(".play").scrollIntoView({ block: "nearest", behavior });
}

/** Tells a screen reader all that is new, and reads aloud the gist: turns, results, and one's own rolls.
 * @type {(newTurn: boolean, mine: boolean) => void} */
function announce(newTurn, mine) {
  const outcome = wordsOf(".turn .headline", ".how");
  const turn = newTurn ? wordsOf(".last span", ".whose > span:not(#timer)") : [];
  const roll = wordsOf(".rolled");
  const help = wordsOf(...(newTurn ? [".goal"] : []), ".guide p", ".advice");
  $("#announcer").textContent = [...roll, ...outcome, ...turn, ...help].join(" ");
  const gist = [...(mine && !newTurn ? roll : []), ...outcome, ...turn];
  say(gist.map((words) => words.replace(/([^.!?])$/, "$1.")).join(" "), newTurn);
}

/** @param {string[]} parts */
function wordsOf(...parts) {
  const shown = parts.flatMap((part) => all(`#table ${part}`)).filter((part) => part.offsetParent);
  // biome-ignore lint/performance/useDomNodeTextContent: hidden words must not be read out
  return shown.map((part) => part.innerText.replace(/\s+/g, " ").trim()).filter(Boolean);
}
