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

export const onThisDevice = guarded("localStorage");
export const inThisTab = guarded("sessionStorage");
