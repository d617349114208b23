// The rows that say what to vary. Each stands for one `--vary`.

import { jsonFrom } from "../common/api.js";
import { all, around, on, one, required } from "../common/dom.js";
import { labelOf } from "../forms/words.js";

/** @import { Dial, Owner } from "../types/lab.js" */
/** @import { Suggestions } from "../types/scenarios.js" */

const HINTS = {
  number: "Such as 12, +1, -1 or 8..14.",
  word: "Commas go between.",
  choice: "Commas go between.",
  list: "Each is tried in turn; commas go between.",
  new: "Such as 12, 14.",
};

// A fighter usually has one of these in place of another. Of other lists, he gains an item.
const SWAPPED = ["wields", "wears"];

/** @type {Owner[]} */
let owners = [];
/** @type {Suggestions} */
let suggestions = {};
let lists = 0;

/**
 * Whether the row belongs to Balance, which searches for a value and does not compare given ones.
 * @param {HTMLElement} row
 */
const isSearch = (row) => around("form", row).id === "balance";

/** @param {HTMLElement} row */
function ownerOf(row) {
  const { value } = one("select[data-whose]", row);
  return required(
    owners.find(({ label }) => label === value),
    value,
  );
}

/** @param {HTMLElement} row */
const dialsOf = (row) =>
  ownerOf(row).dials.filter(({ kind }) => kind === "number" || !isSearch(row));

/** @param {HTMLElement} row */
function dialOf(row) {
  const { value } = one("select[data-what]", row);
  return required(
    dialsOf(row).find((dial) => labelFor(dial) === value),
    value,
  );
}

/** @param {Dial} dial */
function labelFor({ key, part, kind }) {
  return [labelOf(key), part || (kind === "new" && "a new one")].filter(Boolean).join(": ");
}

/**
 * Fill a list with these labels, and say whether its earlier choice is still among them.
 * @param {HTMLSelectElement} select
 * @param {string[]} labels
 */
function offer(select, labels, usual = labels[0]) {
  const kept = labels.includes(select.value) && select.value;
  select.replaceChildren(...labels.map((label) => new Option(label, label, label === usual)));
  select.value = kept || usual;
  return Boolean(kept);
}

/** @param {HTMLElement} row */
function offerDials(row) {
  const labels = dialsOf(row).map(labelFor);
  return offer(one("select[data-what]", row), labels, isSearch(row) ? labelOf("count") : undefined);
}

/** @param {HTMLElement} row */
function offerValues(row) {
  const { key, kind, now, step } = dialOf(row);
  const [values, name] = [one("input[data-values]", row), one("input[data-name]", row)];
  const search = isSearch(row);
  values.value = values.defaultValue = kind === "number" && !search ? `+${step}, +${2 * step}` : "";
  values.required = !search && kind !== "choice";
  values.placeholder = search ? "Any" : kind === "choice" ? "Every other" : "";
  Object.assign(name, { value: "", required: kind === "new" });
  around("label", name).hidden = kind !== "new";
  const how = one("select[data-how]", row);
  const usualWay = SWAPPED.includes(key) ? "" : "+";
  for (const option of how.options) option.defaultSelected = option.value === usualWay;
  how.value = usualWay;
  around("label", how).hidden = kind !== "list";
  const list = Object.assign(one("datalist", row), { id: `offered-${++lists}` });
  list.replaceChildren(
    ...(kind === "number" ? [] : (suggestions[key] ?? [])).map((word) => new Option(word)),
  );
  (kind === "new" ? name : values).setAttribute("list", list.id);
  one("small", row).textContent = `Now ${now}. ${search ? "Such as 2..8." : HINTS[kind]}`;
}

/**
 * What a form's rows vary.
 * @param {HTMLFormElement} form
 */
export function varied(form) {
  return all(".dial", form).map((row) => {
    const { key, part, kind } = dialOf(row);
    const { group: who, stage } = ownerOf(row);
    const path = [key, part || one("input[data-name]", row).value.trim()].filter(Boolean);
    const values = one("input[data-values]", row).value.trim();
    const how = kind === "list" ? one("select[data-how]", row).value : "";
    return { who, key: path.join("."), stage, values, how };
  });
}

let asked = 0;

/**
 * Offer what can be varied in the fight, or the day, that these fields of a request describe.
 * @param {object} setting
 */
export async function loadDials(setting) {
  const mine = ++asked;
  const ask = async (skip = 0) =>
    jsonFrom(`${one("#lab").dataset.path}/dials?skip=${skip}`, setting);
  const found = await ask();
  // A long day comes a few fights at a time. The first few are offered at once, unless that would
  // take away a choice that the GM has made in a later one.
  const isListed = (/** @type {HTMLSelectElement} */ { value }) =>
    !value || found.owners.some((/** @type {Owner} */ { label }) => label === value);
  if (mine === asked && found.next && all("select[data-whose]").every(isListed)) offerOwners(found);
  try {
    for (let part = found; part.next && mine === asked; ) {
      part = await ask(part.next);
      found.owners = found.owners.toSpliced(-1, 0, ...part.owners); // the rulings stay last
    }
  } finally {
    if (mine === asked) offerOwners(found);
  }
}

/** @param {{ owners: Owner[], suggestions: Suggestions }} found */
function offerOwners(found) {
  ({ owners, suggestions } = found);
  const fighters = owners.filter(({ group }) => group);
  // Balance first offers to vary the size of the last group, or else the count of the last fighter.
  const counted = fighters.findLast(({ size }) => size > 1) ?? fighters.at(-1);
  for (const row of all(".dial")) {
    const labels = (isSearch(row) ? fighters : owners).map(({ label }) => label);
    const kept = offer(
      one("select[data-whose]", row),
      labels,
      isSearch(row) ? counted?.label : undefined,
    );
    const typed = all("input, select[data-how]", row).map((input) => ({
      input,
      value: input.value,
    }));
    const same = offerDials(row) && kept;
    offerValues(row);
    if (same) for (const { input, value } of typed) input.value = value;
  }
  offer(one("select[name=worth]"), [...new Set(fighters.map(({ group }) => group))]);
}

/** Add a row to Compare, and give it. */
export function addDial() {
  const row = one("#compare .dials").appendChild(document.importNode(one("#compare .dial"), true));
  offerDials(row);
  offerValues(row);
  return row;
}

on("input", "select[data-whose]", (select) => {
  offerDials(around(".dial", select));
  offerValues(around(".dial", select));
});
on("input", "select[data-what]", (select) => offerValues(around(".dial", select)));
on("click", "[data-remove]", (button) => around(".dial", button).remove());
on("click", "[data-add]", () => {
  if (owners.length) one("select", addDial()).focus();
});
