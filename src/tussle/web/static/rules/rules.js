// Looking a rule up, as you type: on the rules' own page, or in a pop-up over any other.

import { base, htmlFrom, onSubmit } from "../common/api.js";
import { all, button, find, hasKeyboard, make, on, one } from "../common/dom.js";

const PAUSE = 80; // milliseconds of quiet before a search

let asked = 0;
/** @type {number | undefined} */
let timer;

/**
 * Show a page of the rules in place of the one on show, unless another was asked for meanwhile.
 * @param {string} path
 */
async function show(path) {
  const mine = ++asked;
  const page = await htmlFrom(path.slice(base.length));
  if (mine !== asked) return null;

  if (!find(".rule-text")) makePopUp(page);
  one(".rule-text").replaceWith(one(".rule-text", page));
  return page;
}

/** @param {Document} page */
function makePopUp(page) {
  const search = one("form.rule-search", page);
  search.classList.add("grow");
  const link = { className: "button quiet", href: search.action, dataset: { rule: "" } };
  const close = button("Close", null, { dataset: { close: "" } });
  const header = make("header", {}, search, make("a", link, "Contents"), close);
  const text = make("div", { className: "rule-text" });
  document.head.append(one("link[href$='/rules.css']", page));
  document.body.append(make("dialog", { id: "rules", ariaLabel: "Rules" }, header, text));
}

on("click", "a[data-rule]", async (link, event) => {
  if (event.ctrlKey || event.metaKey || find("main.reference")) return;
  event.preventDefault();
  clearTimeout(timer);
  if (!(await show(link.pathname + link.search))) return;
  const popUp = one("dialog#rules");
  const input = one("input", popUp);
  if (!popUp.open) {
    input.value = "";
    popUp.showModal();
  }
  popUp.scrollTop = 0;
  // On a phone, the keyboard would cover the rule.
  (hasKeyboard ? input : one("button", popUp)).focus();
});

/** @param {HTMLFormElement} form */
function search(form) {
  const query = all("input[name]", form).map(({ name, value }) => [name, value]);
  return show(`${form.getAttribute("action")}?${new URLSearchParams(query)}`);
}

on("input", "form.rule-search", (form) => {
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE, form);
});

// Enter opens the best match.
onSubmit("form.rule-search", async (form) => {
  clearTimeout(timer);
  if (await search(form)) find(".rule-hits a")?.click();
});
