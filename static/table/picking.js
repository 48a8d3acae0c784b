// Picking dice. No rule lives here: the server words every keep, and this looks the selection up.

import { $, all, find, hit } from "../web/dom.js";
import { inThisTab } from "../web/storage.js";

const dice = () => all(".tray[data-keeps] input");
/** @type {() => Record<string, PickWords>} */
const wordings = () => JSON.parse($(".tray[data-keeps]").dataset.keeps);
/** @param {HTMLInputElement[]} some */
const facesOf = (some) =>
  some
    .map((die) => die.value)
    .sort()
    .join("");
const picked = () => dice().filter((die) => die.checked);

/** @param {string} selector */
function write(selector, text = "") {
  const element = find(selector);
  if (element && element.textContent !== text) element.textContent = text;
}

export const myDice = () => dice().filter((die) => die.matches(":enabled"));
export const pickedPlaces = () => dice().flatMap((die, place) => (die.checked ? [place] : []));

/** @type {{ question: string, sure: string, pick: string } | null} */
let doubt = null; // what the server asked about a bank, until the pick changes

/** Words the table for the dice now picked.
 * @param {Partial<PickWords>} otherwise */
export function showPick(otherwise = {}) {
  if (!dice().length) return;
  const table = wordings();
  const pick = { ...table[""], ...(table[facesOf(picked())] ?? table.other), ...otherwise };
  const asked = doubt?.pick === pickKey() + facesOf(picked()) ? doubt : null;
  for (const name of /** @type {const} */ (["roll", "bank"])) {
    const [label, stake] = (name === "bank" && asked && pick.sure) || pick[name];
    write(`#do-${name} b`, label);
    write(`#do-${name} small`, stake);
    find(`#do-${name}`)?.setAttribute("aria-disabled", String(!pick.can?.includes(name)));
  }
  write("#why", asked?.question ?? pick.why);
  find("#why")?.classList.toggle("asking", Boolean(asked));
  if (find("#sure")) $("input#sure").value = asked?.sure ?? "";
  write("#keep", pick.name);
  if (find("#best")) $("#best").hidden = facesOf(picked()) === $("#best").dataset.keep;
  write("#total", pick.total);
  write("#tip", pick.tip);
  write(".goal .for-mover", pick.goals[0]);
  write(".goal .for-others", pick.goals[1]);
  $("[aria-current] .ahead").setAttribute("width", pick.reach);
  $("#reach").setAttribute("x", pick.reach);
}

/** @type {(question: string, sure: string) => void} */
export function askAboutBank(question, sure) {
  doubt = { question, sure, pick: pickKey() + facesOf(picked()) };
  showPick();
}

const pickKey = () => `${$("#room").dataset.id}:${$("#table").dataset.turn}:`;

/** After a die has been tapped. A reload then finds the same dice picked.
 * @param {HTMLInputElement} [tapped] */
export function notePick(tapped) {
  const refusal = tapped && pickTogether(tapped);
  inThisTab.set("pick", JSON.stringify([pickKey(), pickedPlaces()]));
  showPick(refusal);
}

/** Dice that score only together come and go together: the pick becomes the nearest that is a keep.
 * A tap that adds a die never drops another. Where no keep has them all, it is refused.
 * @param {HTMLInputElement} tapped */
function pickTogether(tapped) {
  const table = wordings();
  const listed = Object.keys(table).sort((a, b) => a.length - b.length);
  const keeps = listed.filter((faces) => table[faces].can);
  const faces = facesOf(picked());
  const around = (/** @type {string[]} */ some) => some.find((keep) => isPart(faces, keep));
  const nearest = tapped.checked
    ? around(keeps)
    : (keeps.findLast((keep) => isPart(keep, faces)) ?? "");
  if (nearest !== undefined) {
    pick(nearest, tapped);
    return {};
  }
  tapped.checked = false;
  return { why: table[around(listed) ?? "other"].why };
}

/** @type {(some: string, whole: string) => boolean} */
const isPart = (some, whole) => new RegExp([...some].join(".*")).test(whole);

/** Picks these faces. Of equal dice, those already picked stay so.
 * @type {(faces: string, tapped?: HTMLInputElement) => void} */
export function pick(faces, tapped) {
  const wanted = [...faces];
  const rank = (/** @type {HTMLInputElement} */ die) =>
    Number(die.checked) * (die === tapped ? 2 : 1);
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

/** Lifts the dice that another screen has picked.
 * @param {number[]} places */
export function mirrorPick(places) {
  for (const [place, die] of dice().entries()) die.checked = places.includes(place);
  notePick();
}

addEventListener("click", (event) => {
  if (!hit(event, "#best")) return;
  pick($("#best").dataset.keep);
  $(".tray :checked").focus({ preventScroll: true }); // The button is about to hide.
  $(".tray :checked").dispatchEvent(new Event("change", { bubbles: true }));
});
