// A room, live. The server renders everything; this carries moves and chat back to it.

import { Following } from "../live/following.js";
import "../table/keys.js";
import { keepPick, pickedPlaces, restorePick } from "../table/picking.js";
import { version } from "../table/table.js";
import { showNotSent } from "./alerts.js";
import { addLine, followMover, glimpseNewLines, lastLine, sendChat } from "./chat.js";
import { hearRefusal, lineLost, noticeTurn, sendMove } from "./moves.js";
import { closePanels } from "./panels.js";

const $ = (selector) => document.querySelector(selector);

const room = new Following({
  heard(message) {
    if (message.error) hearRefusal(message);
    if (message.line) addLine(message.line);
    if (message.presence) sharePick(); // with whoever has just arrived
    follow();
  },
  misses: ({ presence }) => presence?.chat > lastLine(),
  refreshed() {
    follow();
    glimpseNewLines();
  },
  lost: lineLost,
});
const { connection } = room;

function follow() {
  noticeTurn();
  followMover();
}

function sharePick(byHand = false) {
  if (!$(".tray:enabled") || !(byHand || pickedPlaces().length)) return;
  connection.send({ do: "pick", version: version(), picked: pickedPlaces(), by_hand: byHand });
}

async function post(form, fields) {
  const reply = await connection.fetch(form.action, new URLSearchParams(fields));
  if (!reply) showNotSent();
  return reply && !reply.error;
}

// Any other form would leave the room for an error page, which never comes back by itself.
function holdWhileOffline(event) {
  if ($("#offline").hidden || event.target.method !== "post") return;
  event.preventDefault();
  closePanels();
  showNotSent();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-move], [data-chat], [data-quiet]")) return holdWhileOffline(event);
  event.preventDefault();
  if (submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if (form.matches("[data-move]")) $("#missed")?.remove();
  if (form.matches("[data-move]")) sendMove(connection, form, fields);
  else if (form.matches("[data-chat]")) sendChat(post, form, fields);
  else if ((await post(form, fields)) && form.id === "dismiss-guide")
    $("#room").classList.remove("guided");
});

addEventListener("click", ({ target }) => {
  // A sheet that is opened should not wait for its turn to be up to date.
  if (target.closest("[data-panel]")) room.catchUp();
  if (target.closest(".player .scene")) $("#hurry")?.click();
});

addEventListener("change", ({ target }) => {
  if (!target.closest(".tray")) return;
  keepPick(target);
  sharePick(true);
});

if ($("#error").textContent) $("#join")?.setAttribute("data-edited", "");
restorePick();
follow();
