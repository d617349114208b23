// Holds, orders and plans follow a fighter or a side that is given another name.

import { all, on } from "../common/dom.js";
import { namesOf } from "./drafts.js";

/** @import { Blueprint, Data, Entry } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/** @typedef {(text: string, key: string) => string} Renaming */

const ACTIONS = ["plan", "priorities"];
const NAMING = ["by", "on", "captures", "orders", ...ACTIONS]; // keys whose values name someone

/**
 * Gives a function that brings a name, an order such as "guard Wes" or an action up to date after
 * an entry is renamed. Each numbered fighter of the entry's group is renamed with it.
 * @param {Blueprint} blueprint
 * @param {string} old
 * @param {Entry} renamed
 * @param {Entry[]} entries all the fighters; none if it is a side, which no action names
 * @returns {Renaming}
 */
export function renaming(blueprint, old, renamed, entries) {
  /** @param {Entry} entry */
  const mentions = (entry) =>
    [entry.name, ...namesOf(entry)].flatMap((name) => [
      name,
      ...blueprint.naming_orders.map((order) => `${order} ${name}`),
    ]);
  const was = { ...renamed, name: old };
  const before = mentions(was).map((text) => text.toLowerCase());
  const after = mentions(renamed);
  /** @param {string} text */
  const rename = (text) => after[before.indexOf(text.toLowerCase())] ?? text;
  const names = entries.length ? [was, ...entries].flatMap(namesOf).filter(Boolean) : [];
  return (text, key) => (ACTIONS.includes(key) ? inAction(text, names, rename) : rename(text));
}

/**
 * Rename the fighters between an action's verb and any proviso. If it spells one name exactly,
 * words in another case are left alone, so "punch Bo at head" does not name Head.
 * @param {string} text
 * @param {string[]} names
 * @param {(name: string) => string} rename
 */
function inAction(text, names, rename) {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  const escaped = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const words = [...escaped, "(?:if|when) .*"].join("|");
  const pattern = new RegExp(`:.*|(?<=[ ,])(?:${words})(?![\\p{L}\\p{N}])`, "giu");
  const exact = text.match(pattern)?.some((word) => names.includes(word));
  return text.replace(pattern, (word) => (exact && !names.includes(word) ? word : rename(word)));
}

/**
 * Replace old names in a scenario, or in any part of one.
 * @param {Data} data
 * @param {Renaming} rename
 * @param {string} [naming] the key that the data is under, if its values name someone
 */
export function followNames(data, rename, naming) {
  for (const [key, value] of Object.entries(data ?? {})) {
    const under = NAMING.includes(key) ? key : naming;
    if (typeof value === "object") followNames(value, rename, under);
    else if (typeof value === "string" && under) data[key] = rename(value, under);
  }
}

/**
 * The fighters that the draft began with, which the GM has neither edited nor named elsewhere.
 * @param {Draft} draft
 */
export function unusedPlaceholders({ blueprint, scenario, entries, uneditedPlaceholders }) {
  return uneditedPlaceholders.filter((entry) => {
    const copy = structuredClone(scenario);
    followNames(copy, renaming(blueprint, entry.name, { ...entry, name: "" }, entries));
    return JSON.stringify(copy) === JSON.stringify(scenario);
  });
}

/**
 * Follow each renaming once the name's field is left. The other fields are updated in place, since
 * redrawing them would lose the click that left the field.
 * @param {() => Draft} draft
 * @param {() => unknown} changed
 */
export function followRenaming(draft, changed) {
  const NAME_FIELDS = "input.side-name, .entry > .fields > :first-child > input";
  let old = "";
  on("focusin", NAME_FIELDS, ({ value }) => (old = value.trim()));
  on("change", NAME_FIELDS, (field) => {
    const name = field.value.trim();
    if (!old || !name) return;
    const { blueprint, entries, scenario } = draft();
    const entry = entries.find((each) => each.name === name);
    const rename = renaming(blueprint, old, entry ?? { name }, entry ? entries : []);
    followNames(scenario, rename);
    for (const input of all("input[data-place]")) {
      const key = input.dataset.place?.split("/").findLast((step) => NAMING.includes(step));
      if (key) input.value = rename(input.value, key);
    }
    old = name;
    changed();
  });
}
