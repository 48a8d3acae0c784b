// Who is here, and what that lets this viewer do. The server lists the facts that hold, and each
// part of the page names the one that it depends on.

import { $, all, find } from "../web/dom.js";

/** @type {(room: Found<"#room">) => Presence} */
const read = (room) => JSON.parse(room.dataset.presence);

let presence = read($("#room"));

/** @param {string} fact */
export const holds = (fact) => presence.facts.includes(fact);

/** @param {Presence} patch */
export function hearPresence(patch) {
  presence = patch;
  if (!patch.timer || !find("#timer")) return;
  $("#timer").textContent = $("#timer").dataset.left = String(patch.timer.left);
  $("#timer").toggleAttribute("data-running", patch.timer.running);
  $("#paused").hidden = patch.timer.running;
}

/** A page that was fetched before the latest patch must not undo it.
 * @param {Found<"#room">} room */
export function takeLaterPresence(room) {
  if (read(room).at >= presence.at) presence = read(room);
}

export function showFacts() {
  for (const part of all("[data-if]")) part.hidden = !holds(part.dataset.if);
  for (const part of all("[data-unless]")) part.hidden = holds(part.dataset.unless);
  for (const part of all("[data-note]")) part.textContent = presence.notes[part.dataset.note] ?? "";
}
