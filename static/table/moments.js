// Marking what has just happened: in sound, in words, and by carrying things to where they now lie.

import { play } from "./sounds.js";

const $ = (selector) => document.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];
const boxOf = (element) => element?.getBoundingClientRect();
const sceneId = () => ($(".tray[id]") ?? $(".scene")).id; // which a new roll or turn changes
const still = matchMedia("(prefers-reduced-motion: reduce)");

export function aboutToChange() {
  const picked = all(".tray .die:has(:checked)").map(boxOf);
  return {
    ...$("#table").dataset,
    scene: sceneId(),
    picked,
    total: boxOf($("#total")),
    aside: boxOf($(".aside")),
  };
}

export function mark(before) {
  const { mover, mood } = $("#table").dataset;
  if (sceneId() === before.scene && mover === before.mover && mood === before.mood) return;
  const mine = $("#room").matches(".mine");
  const newTurn = mover !== before.mover || !$(".tray[id]");
  document.body.classList.add("moved");
  if ($(".rolled").textContent || mood === "start") play("throw");
  play(mood === "win" && !$(".won, .tv") ? "end" : mood);
  if (mine && newTurn) play("turn");
  announce(newTurn);
  if (!still.matches) carry(before, mood);
  if ((mine && newTurn) || ["start", "win"].includes(mood)) bringIntoView(mood);
  if (mine && document.activeElement.matches("body, .hand *, .tray *")) {
    ($(".tray:enabled .die:not(.dim) input") ?? $("#controls > button"))?.focus({
      preventScroll: true,
    });
  }
}

function carry({ picked, total, aside }, mood) {
  if (mood === "bank") fly($(".seat .change"), [total, 2]);
  else if (mood === "hot")
    all(".tray .die").forEach((die, at) =>
      fly(die, [picked[at] ?? aside, picked[at] ? 1 : 0.3], [boxOf($(".tray")), 0.7]),
    );
  else if ($(".tray[id]"))
    all(".aside > .dice:last-child .die").forEach((die, at) =>
      fly(die, [picked[at], picked[at]?.width / die.offsetWidth]),
    );
}

// To where it lies, by way of each [box, scale].
function fly(element, ...stops) {
  if (!element || !stops.every(([box]) => box)) return;
  const to = boxOf(element);
  const transform = stops.map(([{ x, y, width, height }, scale]) => {
    return `translate(${x + width / 2 - to.x - to.width / 2}px, ${y + height / 2 - to.y - to.height / 2}px) scale(${scale})`;
  });
  element.animate(
    { transform: [...transform, "none"], easing: "ease-in-out" },
    100 + 380 * stops.length,
  );
}

// But never away from a message that is being typed.
function bringIntoView(mood) {
  if (document.activeElement.matches("#say-text") && document.activeElement.value) return;
  const behavior = still.matches ? "auto" : "smooth";
  // At the start, what the lobby had above the table is still there, but about to go.
  if (mood === "start") scrollTo({ top: 0, behavior });
  else $(".play").scrollIntoView({ block: "nearest", behavior });
}

function announce(newTurn) {
  const parts = [
    ".rolled",
    ".turn .headline",
    ".how",
    ...(newTurn ? [".last span", ".whose", ".goal"] : []),
    ".guide",
  ];
  const shown = parts.map($).filter((part) => part?.offsetParent);
  $("#announcer").textContent = shown
    .map((part) => part.innerText.replace("✕", "").trim())
    .join(" ");
}
