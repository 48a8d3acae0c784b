// Stepping through a game. The server draws each move, and each has its own address.

import { $, all, find, hit } from "../web/dom.js";
import { parse, patch } from "../web/patch.js";

const slider = $("input#slider");
const autoplay = $("#autoplay");
const base = new URL($("form#steps").action).pathname;
const last = Number(slider.max);

const PAUSE = 1100; // milliseconds for a move, and for one with a verdict to read
const LONG_PAUSE = 3500;
/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

const shown = () => Number($("#frame").dataset.move);
let loading = false;
let playing = false;
let timer = 0;

/** @type {() => Record<string, number>} */
function steps() {
  const at = slider.valueAsNumber;
  return { first: 0, previous: Math.max(0, at - 1), next: Math.min(last, at + 1), last };
}

/** The slider holds the move that is wanted. One request at a time catches the table up with it.
 * @param {number} move */
async function go(move) {
  slider.valueAsNumber = move;
  pointAtSlider();
  if (loading) return;
  loading = true;
  try {
    while (shown() !== slider.valueAsNumber) await show(slider.valueAsNumber);
    $("#lost").hidden = true;
  } catch {
    $("#lost").hidden = false;
    slider.valueAsNumber = shown();
    pointAtSlider();
    setPlaying(false);
  }
  loading = false;
  if (location.pathname !== `${base}${shown()}/`)
    history.replaceState(null, "", `${base}${shown()}/`);
  playOn();
}

/** @param {number} move */
async function show(move) {
  const reply = await fetch(`${base}${move}/?frame`);
  if (!reply.ok) throw new Error(reply.statusText);
  patch($("#frame"), $("#frame", parse(await reply.text())));
}

function pointAtSlider() {
  for (const link of all("a[data-step]")) link.href = `${base}${steps()[link.dataset.step]}/`;
  for (const end of ["x1", "x2"])
    find("#cursor")?.setAttribute(end, `${(100 * slider.valueAsNumber) / last}%`);
}

/** @param {boolean} on */
function setPlaying(on) {
  playing = on;
  clearTimeout(timer);
  autoplay.textContent = autoplay.dataset[on ? "pause" : "play"];
}

function playOn() {
  if (!playing) return;
  if (shown() === last) setPlaying(false);
  else timer = setTimeout(() => go(steps().next), find(".judged") ? LONG_PAUSE : PAUSE);
}

/** @param {number} move */
function jump(move) {
  setPlaying(false);
  go(move);
}

autoplay.addEventListener("click", () => {
  setPlaying(!playing);
  if (playing) go(shown() === last ? 0 : steps().next);
});

slider.addEventListener("input", () => jump(slider.valueAsNumber));

/** @param {KeyboardEvent | MouseEvent} event */
const modified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

addEventListener("click", (event) => {
  const link = hit(event, "[data-step], .taps a");
  if (!link || modified(event)) return;
  event.preventDefault();
  jump(Number(link.getAttribute("href")?.split("/").at(-2)));
});

addEventListener("keydown", (event) => {
  if (!KEYS[event.key] || modified(event) || event.target === slider) return;
  event.preventDefault();
  jump(steps()[KEYS[event.key]]);
});

// A browser that restores the form on Back may put the slider somewhere else than the table.
addEventListener("pageshow", () => go(shown()));
