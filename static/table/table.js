// Showing the shared table as this viewer sees it, and telling them what has happened on it.

import { patch } from "../common/patch.js";
import { keepAwake } from "./awake.js";
import { showPick } from "./picking.js";
import { holds, showFacts } from "./presence.js";
import { play } from "./sounds.js";

const $ = (selector) => document.querySelector(selector);
const isYours = (seat) => Boolean(seat) && $("#room").dataset.yours.split(" ").includes(seat);

export const version = () => Number($("#table").dataset.version);
export const turn = () => Number($("#table").dataset.turn); // the version at which it last changed

let told = { moves: $("#table").dataset.moves, mover: $("#table").dataset.mover };
let timerEnds = 0;

export function showTable(fresh) {
  tailor(fresh);
  patch($("#table"), fresh);
  settle();
}

// Lets the mover pick, in a table not yet shown: disabling the dice on screen would blur them.
export function tailor(table) {
  const tray = table.querySelector(".tray[data-pickable]");
  if (tray) tray.disabled = !(isYours(table.dataset.mover) && table.querySelector("#controls"));
}

// Brings the rest of the page into line with the table now showing.
export function settle() {
  const room = $("#room");
  const { mover, moves, mood } = $("#table").dataset;
  const mine = isYours(mover);
  room.classList.toggle("mine", mine);
  room.classList.toggle("stalled", holds(`away-${mover}`) && Boolean($("#controls")));
  for (const seat of document.querySelectorAll(".seat")) {
    const id = seat.id.replace("seat-", "");
    seat.classList.toggle("yours", isYours(id));
    seat.classList.toggle("away", holds(`away-${id}`));
  }
  showFacts();
  for (const part of document.querySelectorAll("[data-to-move]")) part.hidden = part.dataset.toMove !== mover;
  for (const die of document.querySelectorAll(".tray:not([data-pickable]) input")) die.checked = false;
  document.title = (mine ? `${room.dataset.yourTurn} · ` : "") + room.dataset.title;
  showPick();
  keepAwake({ mover, moves });
  if ($("#timer[data-left]")) {
    timerEnds = performance.now() + 1000 * $("#timer").dataset.left;
    delete $("#timer").dataset.left;
  }
  if (moves === told.moves && mover === told.mover) return;
  play(mood === "start" ? "roll" : mood);
  if (mine && mover !== told.mover) play("turn");
  announce(mover !== told.mover);
  if (mine && document.activeElement.matches("body, #controls *, .tray *")) {
    ($(".tray:enabled input") ?? $("#first"))?.focus({ preventScroll: true });
  }
  told = { moves, mover };
}

function announce(newTurn) {
  const parts = [".rolled", ".headline", ...(newTurn ? [".whose", ".goal"] : [])];
  $("#announcer").textContent = parts.map((part) => $(part)?.innerText.trim()).filter(Boolean).join(" ");
}

setInterval(() => {
  const timer = $("#timer[data-running]");
  if (!timer) return;
  const left = Math.max(0, Math.ceil((timerEnds - performance.now()) / 1000));
  timer.textContent = left;
  timer.classList.toggle("urgent", left <= 5);
}, 250);
