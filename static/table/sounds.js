// Sounds, made on the spot so that there is nothing to download.

import { find } from "../web/dom.js";

/** @type {AudioContext | null} */
let audio = null;

/** Each tune is a wave, a volume and notes, and each note [start, pitch in hertz, length].
 * @type {Record<string, [OscillatorType, number, number[][]]>} */
// biome-ignore format: a tune a line
const TUNES = {
  throw: ["square", 0.04, [[0, 190, 0.03], [0.06, 260, 0.03], [0.11, 170, 0.03], [0.19, 230, 0.03], [0.3, 200, 0.02]]],
  big: ["triangle", 0.15, [[0.4, 784, 0.12], [0.5, 1047, 0.12], [0.6, 1568, 0.3]]],
  hot: ["triangle", 0.15, [[0.3, 659, 0.1], [0.38, 784, 0.1], [0.46, 988, 0.1], [0.54, 1319, 0.25]]],
  bank: ["triangle", 0.18, [[0, 988, 0.1], [0.09, 1319, 0.35]]],
  farkle: ["sawtooth", 0.06, [[0.4, 233, 0.15], [0.55, 196, 0.15], [0.7, 147, 0.3]]],
  win: ["triangle", 0.18, [[0, 523, 0.2], [0.15, 659, 0.2], [0.3, 784, 0.2], [0.45, 1047, 0.7]]],
  end: ["triangle", 0.14, [[0, 523, 0.25], [0.25, 392, 0.5]]],
  turn: ["sine", 0.2, [[1, 784, 0.25], [1.18, 1047, 0.5]]],
  reaction: ["sine", 0.08, [[0, 1175, 0.08]]],
};

/** @param {string} name */
export function play(name) {
  if (!(name in TUNES) || audio?.state !== "running" || find("input#sound")?.checked === false)
    return;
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
