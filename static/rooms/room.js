// A room, live. The server renders everything; this carries it to the page, and moves back.

import { fetchSoon } from "../common/fetching.js";
import { posting } from "../common/page.js";
import { parse, patch } from "../common/patch.js";
import { Connection } from "../live/connection.js";
import { keepPick, mirrorPick, pickedPlaces, restorePick } from "../table/picking.js";
import { hearPresence, keepLaterPresence } from "../table/presence.js";
import { settle, showTable, tailor, turn, version } from "../table/table.js";
import { showNotSent, showOnline } from "./alerts.js";
import { addLine, followMover, glimpseNewLines, lastLine, sendChat } from "./chat.js";
import { hearRefusal, lineLost, noticeTurn, sendMove } from "./moves.js";

const $ = (selector) => document.querySelector(selector);
const RETRY = 1000;
const REST_A_SEAT = 1000;
const FEW_SEATS = 3;
const url = () => $("#room").dataset.url;

const phaseOf = (layout) => layout.replace(/^\d+/, "");

let refreshTimer = 0;
let refreshedAt = 0;
let refreshing = false;
let refreshAgain = false;

// Not while one of this page's own forms is on its way to the next page.
function reload() {
  if (!posting()) location.reload();
}

// A table that is `certain` cannot have been overtaken, so it stands even at an earlier version,
// as after a restore from a backup.
function hear(message, certain) {
  const wentBack = certain && message.version < version();
  if (message.html && (certain || message.version > version())) {
    showTable(parse(message.html).getElementById("table"));
  }
  if (message.error) hearRefusal(message);
  if (message.picked && message.at >= turn()) mirrorPick(message.picked);
  if (message.line) addLine(message.line);
  if (message.presence) {
    hearPresence(message.presence);
    settle();
    sharePick(); // with whoever has just arrived
  }
  follow();
  const { layout, yours } = $("#room").dataset;
  const changed = $("#table").dataset.layout;
  const { chat = 0, yours: seats = yours } = message.presence ?? {};
  if (wentBack || seats !== yours || phaseOf(changed) !== phaseOf(layout)) refresh();
  else if (changed !== layout || chat > lastLine()) refreshSoon(politeWait());
}

// Whoever made the change gets their page first. In a room that is filling, everyone fetches after
// each arrival, so the fuller it is, the longer the rest between fetches.
function politeWait() {
  const rest = REST_A_SEAT * Math.max(0, document.querySelectorAll(".members > li").length - FEW_SEATS);
  return Math.max(100, refreshedAt + rest - performance.now()) + 500 * Math.random();
}

// A run of changes costs one fetch.
function refreshSoon(wait) {
  refreshTimer ||= setTimeout(refresh, wait + connection.held);
}

function follow() {
  noticeTurn();
  followMover();
}

// Fetches the page around the table again, after its seats, its rules or its link have changed.
async function refresh() {
  clearTimeout(refreshTimer);
  refreshTimer = 0;
  refreshAgain = refreshing;
  if (refreshing) return;
  refreshing = true;
  const before = version();
  const response = await fetchSoon(`${url()}?again`).catch(() => null);
  const page = response?.ok && (await response.text().then(parse, () => null));
  refreshing = false;
  refreshedAt = performance.now();
  const room = page && page.getElementById("room");
  if (response?.status === 503) {
    connection.obey(response);
    refreshSoon(RETRY);
  }
  if (!room) return;
  if (Boolean(page.getElementById("chat")) !== Boolean($("#chat"))) return reload();
  const table = page.getElementById("table");
  keepLaterPresence(room);
  Object.assign($("#room").dataset, room.dataset);
  if (version() !== before && Number(table.dataset.version) < version()) {
    table.replaceWith($("#table").cloneNode(true));
  }
  tailor(page.getElementById("table"));
  patch($("#room"), room);
  history.replaceState(null, "", url());
  settle();
  follow();
  glimpseNewLines();
  if (refreshAgain) refresh();
}

function sharePick(byHand = false) {
  if (!$(".tray:enabled") || !(byHand || pickedPlaces().length)) return;
  connection.send({ do: "pick", version: version(), picked: pickedPlaces(), by_hand: byHand });
}

const connection = new Connection({
  url,
  version,
  hear,
  online: showOnline,
  lost: lineLost,
  gone: reload,
});

async function post(form, fields) {
  const reply = await connection.fetch(form.action, new URLSearchParams(fields));
  if (!reply) showNotSent();
  return reply && !reply.error;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-move], [data-chat]")) return;
  event.preventDefault();
  if (submitter?.getAttribute("aria-disabled") === "true") return;
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if (form.matches("[data-move]")) sendMove(connection, form, fields);
  else sendChat(post, form, fields);
});

// A sheet that is opened should not wait for its turn to be up to date.
addEventListener("click", ({ target }) => refreshTimer && target.closest("[data-panel]") && refresh());

addEventListener("change", ({ target }) => {
  if (!target.closest(".tray")) return;
  keepPick();
  sharePick(true);
});

// A refused form was answered at its own address, which a reload would post again.
history.replaceState(null, "", url());
if ($("#error").textContent) $("#join")?.setAttribute("data-edited", "");
restorePick();
settle();
follow();
