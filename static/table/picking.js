// Picking dice. No rule lives here: the server words every keep, and this looks the selection up.

import { inThisTab } from "../web/storage.js";

const $ = (selector) => document.querySelector(selector);
const dice = () => [...document.querySelectorAll(".tray[data-keeps] input")];
const wordings = () => JSON.parse($(".tray[data-keeps]").dataset.keeps);
const facesOf = (some) =>
  some
    .map((die) => die.value)
    .sort()
    .join("");
const picked = () => dice().filter((die) => die.checked);
const write = (selector, text = "") =>
  $(selector) && $(selector).textContent !== text && ($(selector).textContent = text);

export const myDice = () => dice().filter((die) => die.matches(":enabled"));
export const pickedPlaces = () => dice().flatMap((die, place) => (die.checked ? [place] : []));

let doubt = null; // what the server asked about a bank, until the pick changes

// Words the table for the dice now picked.
export function showPick(otherwise = {}) {
  if (!dice().length) return;
  const table = wordings();
  const pick = { ...table[""], ...(table[facesOf(picked())] ?? table.other), ...otherwise };
  const asked = doubt?.pick === pickKey() + facesOf(picked()) ? doubt : null;
  for (const name of ["roll", "bank"]) {
    const [label, stake] = (name === "bank" && asked && pick.sure) || pick[name];
    write(`#do-${name} b`, label);
    write(`#do-${name} small`, stake);
    $(`#do-${name}`)?.setAttribute("aria-disabled", !pick.can?.includes(name));
  }
  write("#why", asked?.question ?? pick.why);
  $("#why")?.classList.toggle("asking", Boolean(asked));
  if ($("#sure")) $("#sure").value = asked?.sure ?? "";
  write("#keep", pick.name);
  write("#total", pick.total);
  write("#tip", pick.tip);
  write(".goal .for-mover", pick.goals[0]);
  write(".goal .for-others", pick.goals[1]);
  $("[aria-current] .ahead").setAttribute("width", pick.reach);
  $("#reach").setAttribute("x", pick.reach);
}

export function askAboutBank(question, sure) {
  doubt = { question, sure, pick: pickKey() + facesOf(picked()) };
  showPick();
}

const pickKey = () => `${$("#room").dataset.id}:${$("#table").dataset.turn}:`;

// After a die has been tapped. A reload then finds the same dice picked.
export function keepPick(tapped) {
  const refusal = tapped && pickTogether(tapped);
  inThisTab.set("pick", JSON.stringify([pickKey(), pickedPlaces()]));
  showPick(refusal);
}

// Dice that score only together come and go together: the pick becomes the nearest that is a keep.
function pickTogether(tapped) {
  const table = wordings();
  const keeps = Object.keys(table)
    .filter((faces) => table[faces].can)
    .sort((a, b) => a.length - b.length);
  const faces = facesOf(picked());
  const around = (some) => keeps.find((keep) => isPart(some, keep));
  const nearest = tapped.checked
    ? (around(faces) ?? around(tapped.value))
    : (keeps.findLast((keep) => isPart(keep, faces)) ?? "");
  if (nearest !== undefined) return pick(nearest, tapped);
  tapped.checked = false;
  return { why: (table[tapped.value] ?? table.other).why };
}

const isPart = (some, all) => new RegExp([...some].join(".*")).test(all);

// Of equal dice, those already picked stay so.
export function pick(faces, tapped) {
  const wanted = [...faces];
  const rank = (die) => die.checked * (die === tapped ? 2 : 1);
  for (const die of myDice().sort((a, b) => rank(b) - rank(a))) {
    const at = wanted.indexOf(die.value);
    die.checked = at >= 0;
    if (die.checked) wanted.splice(at, 1);
  }
}

export function restorePick() {
  const [key, places] = JSON.parse(inThisTab.get("pick") ?? "[]");
  if (key === pickKey() && myDice().length) mirrorPick(places);
}

// Lifts the dice that another screen has picked.
export function mirrorPick(places) {
  dice().forEach((die, place) => (die.checked = places.includes(place)));
  keepPick();
}

addEventListener("click", ({ target }) => {
  if (!target.closest("#best")) return;
  pick($("#best").dataset.keep);
  $(".tray :checked").focus({ preventScroll: true }); // The button gives way to the keep's name.
  $(".tray :checked").dispatchEvent(new Event("change", { bubbles: true }));
});
