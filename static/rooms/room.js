// A room, live. The server renders everything; this carries moves and chat back to it.

import { Following } from "../live/following.js";
import { $, fieldsOf, find, hit } from "../web/dom.js";
import "../table/keys.js";
import { justPassed } from "../table/moments.js";
import { showDiceLeft } from "../table/pad.js";
import { notePick, pickedPlaces, restorePick } from "../table/picking.js";
import { version } from "../table/table.js";
import { addLine, followMover, glimpseNewLines, lastLine, sendChat } from "./chat.js";
import { hearRefusal, lineLost, noticeTurn, sendMove, showNotSent } from "./moves.js";
import { closePanels } from "./panels.js";

const room = new Following({
  heard(message) {
    if (message.error) hearRefusal(message.error, message.sure?.toString());
    if (message.line) addLine(message.line);
    if (message.presence) sharePick(); // with whoever has just arrived
    follow();
  },
  misses: ({ presence }) => (presence?.chat ?? 0) > lastLine(),
  refreshed() {
    follow();
    glimpseNewLines();
  },
  lost: lineLost,
});
const { connection } = room;

function follow() {
  noticeTurn();
  showDiceLeft();
  followMover();
}

function sharePick(byHand = false) {
  if (!find(".tray:enabled") || !(byHand || pickedPlaces().length)) return;
  connection.send({ do: "pick", version: version(), picked: pickedPlaces(), by_hand: byHand });
}

/** @type {Post} */
async function post(form, fields) {
  const reply = await connection.fetch(form.action, fields);
  if (!reply) showNotSent();
  return reply !== null && !reply.error;
}

/** Any other form would leave the room for an error page, which never comes back by itself.
 * @type {(event: Event, form: HTMLFormElement) => void} */
function holdWhileOffline(event, form) {
  if ($("#offline").hidden || form.method !== "post") return;
  event.preventDefault();
  closePanels();
  showNotSent();
}

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const submitter = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (!form.matches("[data-move], [data-chat], [data-quiet]")) return holdWhileOffline(event, form);
  event.preventDefault();
  if (submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = fieldsOf(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if (form.matches("[data-move]")) find("#missed")?.remove();
  if (form.matches("[data-move]")) sendMove(connection, form, fields);
  else if (form.matches("[data-chat]")) sendChat(post, form, fields);
  else if ((await post(form, fields)) && form.id === "dismiss-guide")
    $("#room").classList.remove("guided");
});

addEventListener("click", (event) => {
  // A sheet that is opened should not wait for its turn to be up to date.
  if (hit(event, "[data-panel]")) room.catchUp();
  if (hit(event, ".player .scene") && !justPassed()) find("#hurry")?.click();
});

addEventListener("change", (event) => {
  const die = hit(event, ".tray input");
  if (!die) return;
  notePick(die);
  sharePick(true);
});

restorePick();
follow();
