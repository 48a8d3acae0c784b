// Finding elements. A selector that names a tag, such as "input#points", gives that tag's type.

/** An element that may be missing.
 * @type {<S extends string>(selector: S, within?: ParentNode) => Found<S> | null} */
export const find = (selector, within = document) => within.querySelector(selector);

/** An element that the page is sure to have. */
export const $ = /** @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>} */ (
  find
);

/** @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>[]} */
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));

/** The element that an event happened in, if it is such a one.
 * @type {<S extends string>(event: Event, selector: S) => Found<S> | null} */
export const hit = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** What a form would send, less its button. No form here has a file.
 * @param {HTMLFormElement} form */
export const fieldsOf = (form) => new URLSearchParams(/** @type {any} */ (new FormData(form)));
