// Sending a move, and showing that it is on its way until it is answered.

import { entryFields, entryRefused, turnChanged } from "../table/pad.js";
import { askAboutBank } from "../table/picking.js";
import { turn, version } from "../table/table.js";
import { showError, showNotSent, showSending, showUnanswered } from "./alerts.js";
import { closePanels } from "./panels.js";

const SLOW = 600; // milliseconds, after which a tap would seem to have been missed
let sent = null;
let shownTurn = turn();

export async function sendMove(connection, form, fields) {
  if (sent) return;
  const entry = fields.get("do") === "enter";
  sent = { entry, slow: setTimeout(showSending, SLOW, true) };
  showError("");
  closePanels();
  for (const [name, value] of Object.entries({ version: version(), ...(entry && entryFields()) })) {
    fields.set(name, value);
  }
  const move = { ...Object.fromEntries(fields), keep: fields.getAll("keep") };
  delete move.csrfmiddlewaretoken;
  if (connection.ask(move)) return;
  const mine = sent;
  const reply = await connection.fetch(form.action, new URLSearchParams(fields));
  if (sent !== mine) return;
  answered();
  if (!reply) showNotSent();
}

export function hearRefusal(message) {
  const asksAboutBank = "sure" in message && !sent?.entry;
  if (sent?.entry) entryRefused(message.sure);
  answered();
  if (asksAboutBank) askAboutBank(message.error, message.sure);
  else showError(message.error);
}

// After any table has been shown.
export function noticeTurn() {
  if (turn() === shownTurn) return;
  shownTurn = turn();
  turnChanged(sent?.entry);
  answered();
}

export function lineLost() {
  if (sent) showUnanswered();
  answered();
}

function answered() {
  clearTimeout(sent?.slow);
  showSending(false);
  sent = null;
}

// The second click of a double click would land on whatever button the first one brought.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("button")?.form?.matches("[data-move]")) {
    event.preventDefault();
  }
});
