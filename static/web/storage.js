// Remembering small things. Some in-app browsers have no storage, and then nothing is remembered.

function guarded(name) {
  return {
    get(key) {
      try {
        return window[name].getItem(key);
      } catch {
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(key, value);
      } catch {}
    },
  };
}

const onThisDevice = guarded("localStorage");
export const inThisTab = guarded("sessionStorage");

// A switch that this device remembers. One that is `data-remembered="!key"` is stored as its opposite.
for (const box of document.querySelectorAll("[data-remembered]")) {
  const key = box.dataset.remembered.replace("!", "");
  const opposite = key !== box.dataset.remembered;
  const stored = onThisDevice.get(key);
  if (stored) box.checked = (stored === "true") !== opposite;
  box.addEventListener("change", () => onThisDevice.set(key, box.checked !== opposite));
}
