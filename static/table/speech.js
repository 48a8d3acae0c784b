// Reading aloud, in the browser's own voice.

import { find, hit } from "../web/dom.js";
import { locale } from "../web/page.js";

document.documentElement.classList.toggle("can-speak", "speechSynthesis" in window);

/** With `now`, it does not wait for what is still being said.
 * @type {(text: string, now: boolean) => void} */
export function say(text, now) {
  const box = find("input#aloud");
  if (!box?.checked || !text) return;
  const words = new SpeechSynthesisUtterance(text);
  words.lang = locale;
  // A voice that is not on the device would send the players' names to its maker.
  const own = speechSynthesis.getVoices().filter((voice) => voice.localService);
  const speaking = (/** @type {string} */ tag) => own.find((voice) => voice.lang.startsWith(tag));
  words.voice = speaking(locale) ?? speaking(document.documentElement.lang) ?? null;
  // A page that nobody has touched may not speak. On a TV, the switch shows that it needs a tap.
  words.onerror = ({ error }) => {
    if (error === "not-allowed" && find(".tv")) box.checked = false;
  };
  if (now) speechSynthesis.cancel();
  speechSynthesis.speak(words);
}

addEventListener("change", (event) => {
  const box = hit(event, "input#aloud");
  if (box?.checked) say(box.dataset.says, true);
  else if (box) speechSynthesis.cancel();
});
