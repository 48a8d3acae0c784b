// Sending a move, and showing that it is on its way until it is answered.

import { entryFields, entryRefused, turnChanged } from "../table/pad.js";
import { askAboutBank } from "../table/picking.js";
import { turn, version } from "../table/table.js";
import { $, hit } from "../web/dom.js";
import { closePanels } from "./panels.js";

const ERROR_SHOWN = 8000;
let errorTimer = 0;

/** @param {string} text */
function showError(text) {
  $("#error").textContent = text;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => ($("#error").textContent = ""), ERROR_SHOWN);
}

export const showNotSent = () => showError($("#error").dataset.notSent);
const showUnanswered = () => showError($("#error").dataset.unanswered);
/** @param {boolean} sending */
const showSending = (sending) => ($("#sending").hidden = !sending);

if ($("#error").textContent) showError($("#error").textContent);

const SLOW = 600; // milliseconds, after which a tap would seem to have been missed
/** @type {{ entry: boolean, slow: number } | null} */
let sent = null;
let shownTurn = turn();

/** @type {(connection: Connection, form: HTMLFormElement, fields: URLSearchParams) => Promise<void>} */
export async function sendMove(connection, form, fields) {
  if (sent) return;
  const entry = fields.get("do") === "enter";
  sent = { entry, slow: setTimeout(showSending, SLOW, true) };
  showError("");
  closePanels();
  for (const [name, value] of Object.entries(entry ? entryFields() : { version: version() })) {
    fields.set(name, String(value));
  }
  const { csrfmiddlewaretoken: _, ...move } = Object.fromEntries(fields);
  if (connection.ask({ ...move, keep: fields.getAll("keep") })) return;
  const mine = sent;
  const reply = await connection.fetch(form.action, fields);
  if (sent !== mine) return;
  answered();
  if (!reply) showNotSent();
}

/** @type {(error: string, sure?: string) => void} */
export function hearRefusal(error, sure) {
  const asksAboutBank = sure !== undefined && !sent?.entry;
  if (sent?.entry) entryRefused(sure);
  answered();
  if (asksAboutBank) askAboutBank(error, sure);
  else showError(error);
}

// After any table has been shown.
export function noticeTurn() {
  if (turn() === shownTurn) return;
  shownTurn = turn();
  turnChanged(Boolean(sent?.entry));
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
  if (event.detail > 1 && hit(event, "button")?.form?.matches("[data-move]")) {
    event.preventDefault();
  }
});
