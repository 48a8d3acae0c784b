// Picking dice. No rule lives here: the server words every keep, and this looks the selection up.

import { inThisTab, onThisDevice } from "../common/storage.js";

const $ = (selector) => document.querySelector(selector);
const dice = () => [...document.querySelectorAll(".tray[data-pickable] input")];
const myDice = () => dice().filter((die) => die.matches(":enabled"));

export const pickedPlaces = () => dice().flatMap((die, place) => (die.checked ? [place] : []));

// Words the buttons for the dice now picked.
export function showPick() {
  const keeps = $("#controls")?.dataset.keeps;
  if (!keeps) return;
  const table = JSON.parse(keeps);
  const key = dice().filter((die) => die.checked).map((die) => die.value).sort().join("");
  const keep = table[key] ?? table.other;
  for (const button of [$("#first"), $("#second")]) {
    button.dataset.rest ??= button.textContent;
    button.textContent = keep[button.value] ?? button.dataset.rest;
    button.setAttribute("aria-disabled", !keep.can?.includes(button.value));
  }
  $("#why").textContent = keep.why ?? "";
  $("#total").textContent = keep.total ?? $("#total").dataset.rest;
  document.querySelectorAll(".goal > span").forEach((goal, reader) => {
    goal.textContent = keep.total ? (keep.goals?.[reader] ?? "") : goal.dataset.rest;
  });
}

const pickKey = () => `${$("#room").dataset.id}:${$("#table").dataset.turn}`;

// So that a reload finds the same dice picked.
export function keepPick() {
  inThisTab.set("pick", JSON.stringify([pickKey(), pickedPlaces()]));
  showPick();
}

export function restorePick() {
  const [key, places] = JSON.parse(inThisTab.get("pick") ?? "[]");
  if (key === pickKey()) myDice().forEach((die, place) => (die.checked = places.includes(place)));
}

// Lifts the dice that another screen has picked.
export function mirrorPick(places) {
  dice().forEach((die, place) => (die.checked = places.includes(place)));
  keepPick();
}

function pickBest() {
  const wanted = [...$("#best").dataset.keep];
  for (const die of myDice()) {
    const at = wanted.indexOf(die.value);
    die.checked = at >= 0;
    if (die.checked) wanted.splice(at, 1);
  }
  myDice()[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("click", ({ target }) => target.closest("#best") && pickBest());

addEventListener("keydown", (event) => {
  const typing = event.target.closest("dialog, select, input:not([type=checkbox])");
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  if (typing || modified || !$("#keys").checked || !$("#room.mine")) return;
  const buttons = { a: "#best", r: "#first", b: "#second" };
  const key = event.key.toLowerCase();
  const target = key in buttons ? $(buttons[key]) : myDice()[Number(key) - 1];
  if (!target) return;
  event.preventDefault();
  target.click();
});

$("#keys").checked = onThisDevice.get("keys") !== "false";
addEventListener("change", ({ target }) => target.id === "keys" && onThisDevice.set("keys", target.checked));
