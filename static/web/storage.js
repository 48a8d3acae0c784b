// Remembering small things. Some in-app browsers have no storage, and then nothing is remembered.

import { all } from "./dom.js";

/** @param {"localStorage" | "sessionStorage"} name */
function guarded(name) {
  return {
    /** @param {string} key */
    get(key) {
      try {
        return window[name].getItem(key);
      } catch {
        return null;
      }
    },
    /** @type {(key: string, value: string) => void} */
    set(key, value) {
      try {
        window[name].setItem(key, value);
      } catch {}
    },
  };
}

const onThisDevice = guarded("localStorage");
export const inThisTab = guarded("sessionStorage");

// A switch that this device remembers. With `data-remembered="!key"` its opposite is stored.
for (const box of all("input[data-remembered]")) {
  const key = box.dataset.remembered.replace("!", "");
  const opposite = key !== box.dataset.remembered;
  const stored = onThisDevice.get(key);
  if (stored) box.checked = (stored === "true") !== opposite;
  box.addEventListener("change", () => onThisDevice.set(key, String(box.checked !== opposite)));
}
