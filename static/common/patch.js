// Patching the page without disturbing what the viewer is doing on it.

import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.esm.js";

// What the viewer has typed, picked or opened is theirs, whatever the server last rendered.
function beforeAttributeUpdated(name, element) {
  if (name === "open" || name === "checked") return !element.matches(":is(details, dialog, .tray input, [data-remembered])");
  if (name === "selected") return !element.matches("#speaker *");
  if (name === "value") return !element.matches("#points, #say-text");
  return true;
}

const callbacks = {
  beforeAttributeUpdated,
  beforeNodeMorphed: (element) => !element.matches?.("form[data-edited]"),
  beforeNodeRemoved: (element) => element.id !== "panel-error",
};

addEventListener("input", ({ target }) => {
  if (!target.form?.hidden) target.form?.setAttribute("data-edited", "");
});

export function patch(element, fresh) {
  Idiomorph.morph(element, fresh, { callbacks });
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
