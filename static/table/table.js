// Showing the shared table as this viewer sees it.

import { $, all, find } from "../web/dom.js";
import { stayAwakeInPlay } from "./awake.js";
import { aboutToChange, mark } from "./moments.js";
import { showPick } from "./picking.js";
import { holds, showFacts } from "./presence.js";

/** @param {string} seats One seat's id, or a team's with spaces between them. */
function isYours(seats = "") {
  const yours = $("#room").dataset.yours.split(" ");
  return seats.split(" ").some((seat) => seat && yours.includes(seat));
}

export const version = () => Number($("#table").dataset.version);
export const turn = () => Number($("#table").dataset.turn); // the version at which it last changed

let timerEnds = 0;

/** @type {(change: () => void) => void} */
export function changeTable(change) {
  const before = aboutToChange();
  change();
  settle();
  mark(before);
}

/** Lets the mover pick, in a table not yet shown: disabling the dice on screen would blur them.
 * @param {Found<"#table">} table */
export function tailor(table) {
  const tray = find("fieldset.tray[data-keeps]", table);
  if (tray) tray.disabled = !(isYours(table.dataset.mover) && find("#controls", table));
  return table;
}

// Brings the rest of the page into line with the table now showing.
export function settle() {
  const room = $("#room");
  const { mover, moves, last, winner } = $("#table").dataset;
  const mine = isYours(mover);
  room.classList.toggle("mine", mine);
  room.classList.toggle("just-played", isYours(last));
  room.classList.toggle("won", isYours(winner));
  room.classList.toggle("stalled", holds(`away-${mover}`) && Boolean(find("#controls")));
  for (const seat of all(".seat")) {
    const id = seat.id.replace("seat-", "");
    seat.classList.toggle("yours", isYours(seat.dataset.seats));
    seat.classList.toggle("away", holds(`away-${id}`));
  }
  showFacts();
  for (const part of all("[data-to-move]")) part.hidden = part.dataset.toMove !== mover;
  for (const die of all(".tray:not([data-keeps]) input")) die.checked = false;
  document.title = (mine ? `${room.dataset.yourTurn} · ` : "") + room.dataset.title;
  showPick();
  stayAwakeInPlay({ mover, moves });
  if (find("#timer[data-left]")) {
    timerEnds = performance.now() + 1000 * Number($("#timer").dataset.left);
    delete $("#timer").dataset.left;
  }
}

setInterval(() => {
  const timer = find("#timer[data-running]");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((timerEnds - performance.now()) / 1000));
  timer.textContent = String(left);
  timer.classList.toggle("urgent", left <= 5);
}, 250);
