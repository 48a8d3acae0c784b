// The keypad of a real-dice room. It only types and adds; the server judges the sum.

import { $, all, find, hit } from "../web/dom.js";
import { version } from "./table.js";

const SETTLING = 700; // milliseconds
const typed = () => find("input#points")?.value ?? "";

/** @type {number | null} */
let begunAt = null; // the version at which the number in the box was begun
let late = false; // whether the pad has moved on since
let sure = find("#pad input[name=sure]")?.value ?? ""; // the points that the server last asked about

/** @type {number | null} */
let diceLeft = null; // known only while the number in the box comes from tapped combinations

// An entry is for the turn that it was begun in, however long the typing takes.
export const entryFields = () => ({ version: begunAt ?? version(), sure });

export function entryRefused(askedAbout = "") {
  sure = askedAbout;
  if (sure) settle(all("button#enter-points"));
  if (late) type("");
}

/** @param {boolean} entered */
export function turnChanged(entered) {
  sure = "";
  if (entered || !typed()) type("");
  else markLate(true);
  settle(all(".pad .pair button:enabled"));
}

/** A tap that comes at once was meant for what the screen showed before: it may be a double tap.
 * @param {HTMLButtonElement[]} buttons */
function settle(buttons) {
  for (const button of buttons) button.disabled = true;
  setTimeout(() => {
    for (const button of buttons) button.disabled = false;
  }, SETTLING);
}

/** @param {string} text */
function type(text) {
  if (find("#points")) $("input#points").value = text;
  noteTyping();
}

function noteTyping() {
  begunAt = typed() ? (begunAt ?? version()) : null;
  if (begunAt === null) markLate(false);
  if (!typed()) diceLeft = null;
  showDiceLeft();
}

/** @type {() => [count: string, risk: string][]} */
const wordsForDice = () => JSON.parse($("#left").dataset.words);
const diceInHand = () => diceLeft || wordsForDice().length - 1;

/** Call it after any table has been shown, too. */
export function showDiceLeft() {
  if (!find("#left")) return;
  const [count, risk] = diceLeft === null ? ["", ""] : wordsForDice()[diceLeft];
  $("#left b").textContent = count;
  $("#left .risk").textContent = risk;
  for (const key of all("button[data-dice]"))
    key.disabled = Number(key.dataset.dice) > diceInHand();
}

/** @param {boolean} isLate */
function markLate(isLate) {
  late = isLate;
  document.body.classList.toggle("entry-late", late);
}

addEventListener("input", (event) => {
  if (!hit(event, "#points")) return;
  diceLeft = null;
  noteTyping();
});

/** Unicode keeps each script's digits in a row, from 0 to 9.
 * @param {string} digit */
function plainDigit(digit) {
  const code = Number(digit.codePointAt(0));
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(code - before - 1))) before++;
  return String(before % 10);
}

/** Adds up a sum as games/web/fields.py does. What is no sum stays, for the server to explain.
 * @param {string} sum */
function addedUp(sum) {
  const plain = sum.normalize("NFKC").replace(/\p{Nd}/gu, plainDigit);
  const terms = plain.split("+").map((term) => term.trim());
  if (!terms.every((term) => /^(\d{0,9}|\d{1,3}([,.'’ ٬]\d{3}){1,2})$/.test(term))) return sum;
  return String(terms.reduce((total, term) => total + Number(term.replace(/\D/g, "")), 0));
}

addEventListener("click", (event) => {
  const key = hit(event, "[data-type], [data-add], [data-erase], [data-clear]");
  if (!key) return;
  const counted = key.dataset.dice && (diceLeft !== null || !typed());
  diceLeft = counted ? diceInHand() - Number(key.dataset.dice) : null;
  if (key.dataset.add) type(addedUp(`${typed()}+${key.dataset.add}`));
  else if (key.dataset.type) type((typed() + key.dataset.type).replace(/(\d{6})\d+$/, "$1"));
  else type("erase" in key.dataset ? [...typed()].slice(0, -1).join("") : "");
});

noteTyping();
