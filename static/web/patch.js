// Patching the page without disturbing what the viewer is doing on it.

import { Idiomorph } from "../vendor/idiomorph-0.8.0/idiomorph.min.js";
import { hit } from "./dom.js";

/** What the viewer has typed, picked or opened is theirs, whatever the server last rendered.
 * @type {(name: string, element: Element) => boolean} */
function beforeAttributeUpdated(name, element) {
  if (name === "open" || name === "checked")
    return !element.matches(":is(details, dialog, .tray input, [data-remembered])");
  if (name === "selected") return !element.matches("#speaker *");
  if (name === "value") return !element.matches("#points, #say-text");
  return true;
}

const unedited = new WeakMap(); // for each form that is being edited, the server's latest

/** @type {(node: Node, fresh: Node) => boolean} */
function beforeNodeMorphed(node, fresh) {
  if (!(node instanceof Element && node.matches("form[data-edited]"))) return true;
  unedited.set(node, fresh.cloneNode(true));
  return false;
}

/** @param {Element} element */
const beforeNodeRemoved = (element) => element.id !== "panel-error";

const callbacks = { beforeAttributeUpdated, beforeNodeMorphed, beforeNodeRemoved };

addEventListener("input", (event) => {
  const form = hit(event, "input, select, textarea")?.form;
  if (form && !form.hidden) markEdited(form);
});

/** Call it before changing anything in the form but its fields' values.
 * @param {HTMLFormElement} form */
export function markEdited(form) {
  if (!form.matches("[data-edited]")) unedited.set(form, form.cloneNode(true));
  form.setAttribute("data-edited", "");
}

/** False for a form that came from the server already edited, as a refused one does.
 * @param {HTMLFormElement} form */
export function discardEdits(form) {
  const fresh = unedited.get(form);
  if (!fresh) return false;
  form.replaceWith(fresh);
  fresh.reset();
  return true;
}

/** @type {(element: Element, fresh: Element) => void} */
export function patch(element, fresh) {
  Idiomorph.morph(element, fresh, { callbacks });
}

/** @param {string} html */
export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}
