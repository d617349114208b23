// The few DOM helpers that the pages share. Text only ever becomes a text node.
// A selector's tag gives its element's type, so write "dialog#rules" to get at a dialog's methods.

/** @import { Child, ElementFor, Properties } from "../types/page.js" */

/**
 * The value, which the page or the server is meant to have supplied.
 * @template Value
 * @param {Value} value
 * @param {string} what
 */
export function required(value, what) {
  if (value === null || value === undefined) throw new Error(`Missing from the page: ${what}`);
  return value;
}

/**
 * The first element that matches, or null.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 */
export const find = (selector, root = document) =>
  /** @type {ElementFor<Selector> | null} */ (root.querySelector(selector));

/**
 * The first element that matches. It is an error if there is none.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 * @returns {ElementFor<Selector>}
 */
export const one = (selector, root = document) => required(find(selector, root), selector);

/**
 * @template {string} Selector
 * @param {Selector} selector
 * @param {ParentNode} root
 */
export const all = (selector, root = document) =>
  /** @type {ElementFor<Selector>[]} */ ([...root.querySelectorAll(selector)]);

/**
 * The nearest element that matches, from an event's target outward, or null.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {EventTarget | null} target
 */
export const findAround = (selector, target) =>
  /** @type {ElementFor<Selector> | null} */ (
    target instanceof Element ? target.closest(selector) : null
  );

/**
 * The nearest element that matches, from this one outward. It is an error if there is none.
 * @template {string} Selector
 * @param {Selector} selector
 * @param {Element} element
 * @returns {ElementFor<Selector>}
 */
export const around = (selector, element) => required(findAround(selector, element), selector);

/**
 * Handle an event on whatever matches the selector, now or later.
 * @template {keyof HTMLElementEventMap} Type
 * @template {string} Selector
 * @param {Type} type
 * @param {Selector} selector
 * @param {(element: ElementFor<Selector>, event: HTMLElementEventMap[Type]) => unknown} handler
 */
export function on(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = findAround(selector, event.target);
    if (element) return handler(element, /** @type {HTMLElementEventMap[Type]} */ (event));
  });
}

/**
 * The children that are not falsy.
 * @param {Child[]} children
 */
export const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Properties<Tag>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const { dataset, ...others } = properties;
  const element = Object.assign(document.createElement(tag), others);
  Object.assign(element.dataset, dataset);
  element.append(...present(children));
  return element;
}

/**
 * A button that submits no form. It is quiet, unless `more` gives it another class.
 * @param {Child | Child[]} content
 * @param {(() => unknown) | null} onclick
 * @param {Properties<"button">} more
 */
export const button = (content, onclick, more = {}) =>
  make("button", { type: "button", className: "quiet", onclick, ...more }, ...[content].flat());

/**
 * Disable a button while its work is done. If that gives something, the page is about to be left,
 * and so the button stays disabled.
 * @template Result
 * @param {HTMLButtonElement} pressed
 * @param {() => Promise<Result>} work
 */
export async function pressing(pressed, work) {
  let result;
  pressed.disabled = true;
  try {
    result = await work();
    return result;
  } finally {
    pressed.disabled = Boolean(result);
  }
}

/**
 * Show some words in a box, or with none, hide the box.
 * @param {HTMLElement} box
 * @param {string | null} [words]
 */
export const say = (box, words) => Object.assign(box, { textContent: words, hidden: !words });

/**
 * A form's inputs and selects, by name.
 * @param {HTMLFormElement} form
 * @returns {Record<string, HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement>}
 */
export const fieldsIn = (form) =>
  Object.fromEntries(
    all("input[name], select[name], textarea[name]", form).map((field) => [field.name, field]),
  );

/**
 * A fresh copy of what a template holds.
 * @param {HTMLTemplateElement} template
 */
export const copyOf = (template) => document.importNode(template.content, true);

/** The element that has the focus, which is the body if no other does. */
export const inFocus = () => /** @type {HTMLElement} */ (document.activeElement ?? document.body);

/**
 * The name of a side's colour, which is both a class and a custom property.
 * @param {number} index
 */
export const sideColour = (index) => `side-${index % 6}`;

export const hasKeyboard = matchMedia("(pointer: fine)").matches;
export const isTyping = () => inFocus().matches("input, textarea, select");

on("click", "[data-close]", (button) => around("dialog", button).close());
on("mousedown", "dialog", (dialog, event) => event.target === dialog && dialog.close());
