// What floats over the page when something is refused, slow or offline.

import { $ } from "../web/dom.js";

const ERROR_SHOWN = 8000;
let errorTimer = 0;

/** @param {string} text */
export function showError(text) {
  $("#error").textContent = text;
  clearTimeout(errorTimer);
  errorTimer = setTimeout(() => ($("#error").textContent = ""), ERROR_SHOWN);
}

export const showNotSent = () => showError($("#error").dataset.notSent);
export const showUnanswered = () => showError($("#error").dataset.unanswered);
/** @param {boolean} sending */
export const showSending = (sending) => ($("#sending").hidden = !sending);

if ($("#error").textContent) showError($("#error").textContent);
