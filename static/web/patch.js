// Patching the page without disturbing what the viewer is doing on it.

import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.min.js";

// What the viewer has typed, picked or opened is theirs, whatever the server last rendered.
function beforeAttributeUpdated(name, element) {
  if (name === "open" || name === "checked")
    return !element.matches(":is(details, dialog, .tray input, [data-remembered])");
  if (name === "selected") return !element.matches("#speaker *");
  if (name === "value") return !element.matches("#points, #say-text");
  return true;
}

const unedited = new WeakMap(); // for each form that is being edited, the server's latest

function beforeNodeMorphed(element, fresh) {
  if (!element.matches?.("form[data-edited]")) return true;
  unedited.set(element, fresh.cloneNode(true));
  return false;
}

const callbacks = {
  beforeAttributeUpdated,
  beforeNodeMorphed,
  beforeNodeRemoved: (element) => element.id !== "panel-error",
};

addEventListener("input", ({ target }) => {
  if (target.form && !target.form.hidden) markEdited(target.form);
});

// Call it before changing anything in the form but its fields' values.
export function markEdited(form) {
  if (!form.matches("[data-edited]")) unedited.set(form, form.cloneNode(true));
  form.setAttribute("data-edited", "");
}

// False for a form that came from the server already edited, as a refused one does.
export function discardEdits(form) {
  const fresh = unedited.get(form);
  if (!fresh) return false;
  form.replaceWith(fresh);
  fresh.reset();
  return true;
}

export function patch(element, fresh) {
  Idiomorph.morph(element, fresh, { callbacks });
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
