// Sounds, made on the spot so that there is nothing to download.

import { onThisDevice } from "../common/storage.js";

const mute = document.getElementById("mute");
let audio = null;

// Each note is [start, pitch in hertz, length].
const TUNES = {
  roll: ["square", 0.04, [[0, 190, 0.03], [0.06, 260, 0.03], [0.11, 170, 0.03], [0.19, 230, 0.03], [0.3, 200, 0.02]]],
  hot: ["triangle", 0.15, [[0, 659, 0.1], [0.08, 784, 0.1], [0.16, 988, 0.1], [0.24, 1319, 0.25]]],
  bank: ["triangle", 0.18, [[0, 988, 0.1], [0.09, 1319, 0.35]]],
  farkle: ["sawtooth", 0.06, [[0.25, 233, 0.2], [0.45, 196, 0.2], [0.65, 147, 0.45]]],
  win: ["triangle", 0.18, [[0, 523, 0.2], [0.15, 659, 0.2], [0.3, 784, 0.2], [0.45, 1047, 0.7]]],
  turn: ["sine", 0.2, [[0.7, 784, 0.25], [0.88, 1047, 0.5]]],
};

export function play(name) {
  if (!(name in TUNES) || audio?.state !== "running" || mute.getAttribute("aria-pressed") === "true") return;
  const [type, volume, notes] = TUNES[name];
  for (const [start, frequency, length] of notes) {
    const at = audio.currentTime + start;
    const note = new OscillatorNode(audio, { type, frequency });
    const gain = new GainNode(audio, { gain: volume });
    gain.gain.setValueAtTime(volume, at).exponentialRampToValueAtTime(0.001, at + length);
    note.connect(gain).connect(audio.destination);
    note.start(at);
    note.stop(at + length);
  }
}

const resume = () => audio?.resume().catch(() => {}); // as during a phone call

// Browsers allow sound only after a touch or a key. On iOS, a touch beside the buttons is no click.
for (const gesture of ["click", "keydown", "touchend"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    resume();
  });
}

// A locked screen suspends it.
document.addEventListener("visibilitychange", () => document.hidden || resume());

mute.setAttribute("aria-pressed", onThisDevice.get("muted") === "true");
mute.addEventListener("click", () => {
  const muted = mute.getAttribute("aria-pressed") !== "true";
  mute.setAttribute("aria-pressed", muted);
  onThisDevice.set("muted", muted);
});
