// The forms for a scenario, a side and a fighter, drawn from a ruleset's JSON Schema.

import { button, findAround, make, present } from "../common/dom.js";
import { fieldsOf, folded } from "./controls.js";
import { entrySchema, possibleOrders, terrainKeys, tidy } from "./scenario-data.js";
import { FIGHTER_SECTIONS, labelOf, sectioned } from "./words.js";

/** @import { Blueprint, Entry, FormContext, Place, Scenario, Schema, SideRow, Suggestions } from "../types/scenarios.js" */

const FEW_FIELDS = 16; // a form with more fields than this is divided into folds
const NEVER_SHOWN = [
  "notes",
  "alerts",
  "left_out",
  "omissions",
  "sheet",
  "format",
  "ruleset",
  "rulings",
];
/**
 * Whether this is a table that may hold anything, for which no form can be drawn.
 * @param {Schema} schema
 */
const isFree = (schema) => schema.additionalProperties === true;
/**
 * @param {Schema} schema
 * @param {string[]} without
 */
const keysOf = ({ properties = {} }, without) =>
  Object.keys(properties).filter(
    (key) => ![...NEVER_SHOWN, ...without].includes(key) && !isFree(properties[key]),
  );

/**
 * @param {Blueprint} blueprint
 * @param {Suggestions} more
 * @param {Place} place
 * @returns {FormContext}
 */
const contextOf = ({ schema, suggestions }, more, place) => ({
  root: schema,
  offered: { ...suggestions, ...more },
  place,
});

/**
 * The scenario's own fields, as pairs of a section's title and its form.
 * @param {Blueprint} blueprint
 * @param {Scenario} scenario
 * @param {Record<string, string>} sections
 * @param {Suggestions} offered
 * @returns {[title: string, form: HTMLElement][]}
 */
export function scenarioFields(blueprint, scenario, sections, offered) {
  const { schema, rosters } = blueprint;
  const context = contextOf(blueprint, offered, []);
  const keys = keysOf(schema, [...rosters, "side", ...terrainKeys(blueprint)]);
  return sectioned(sections, keys).map(([title, own]) => [
    title,
    fieldsOf(context, scenario, schema, own),
  ]);
}

/**
 * A fighter's fields, in folds. Each fold's title lists those of its fields that are filled in.
 * @param {Blueprint} blueprint
 * @param {string} roster
 * @param {Entry} entry
 * @param {{place?: Place, offered: Suggestions, without?: string[]}} options
 */
export function fighterFields(blueprint, roster, entry, { place = [], offered, without = [] }) {
  const schema = entrySchema(blueprint, roster);
  const context = contextOf(blueprint, offered, place);
  const keys = keysOf(schema, without);
  const given = tidy(entry);
  const sections = sectioned(keys.length > FEW_FIELDS ? FIGHTER_SECTIONS : { "": "" }, keys);
  return sections.map(([title, own]) => {
    const fields = fieldsOf(context, entry, schema, own);
    // A note that a figure is missing or doubtful is answered by giving the figure.
    fields.oninput = ({ target }) => {
      const key = findAround("[data-place]", target)?.dataset.place?.split("/").at(-1);
      const answered = alertsOf(entry)
        .filter((alert) => alert.key === key)
        .map((alert) => alert.text);
      entry.notes &&= entry.notes.filter((note) => !answered.includes(note));
      entry.alerts &&= alertsOf(entry);
    };
    const filled = own.filter((key) => key in given).map(labelOf);
    return title
      ? folded(make("span", {}, title, make("small", {}, filled.join(", "))), fields)
      : fields;
  });
}

/**
 * What holds for a whole side, such as its orders, if the ruleset has such things.
 * @param {Blueprint} blueprint
 * @param {SideRow} row
 * @param {Place} place
 * @param {Suggestions} offered
 */
export function sideFields(blueprint, row, place, offered) {
  if (!blueprint.schema.properties.side) return null;
  const schema = entrySchema(blueprint, "side");
  return fieldsOf(contextOf(blueprint, offered, place), row, schema, keysOf(schema, ["name"]));
}

/**
 * The fighter's notes that need the GM's attention, each with the key that it is about.
 * @param {Entry} entry
 */
export const alertsOf = ({ alerts = [], notes = [] }) =>
  alerts.filter((alert) => notes.includes(alert.text));

/**
 * @param {string[]} items
 * @param {string} className
 */
const list = (items, className) =>
  make("ul", { className }, ...items.map((each) => make("li", {}, each)));

/**
 * What the rules leave out of a fighter. Whatever cannot change this fight is folded away.
 * @param {string[]} mattering
 * @param {string[]} harmless
 */
export function omissions(mattering, harmless = []) {
  const heading = make("b", {}, "Left out of the fight, weightiest first");
  const title = `Left out, but of no account in this fight (${harmless.length})`;
  return present([
    mattering.length &&
      make("div", { className: "notice small" }, heading, list(mattering, "notes left-out")),
    harmless.length && folded(title, list(harmless, "small notes")),
  ]);
}

/**
 * What was assumed in reading a fighter's sheet, on either side of what was left out of it.
 * @param {Entry} entry
 * @param {(Node | string)[]} leftOut
 */
export function sheetNotes(entry, leftOut = omissions(entry.left_out ?? [])) {
  const { notes = [] } = entry;
  const loud = alertsOf(entry).map((alert) => alert.text);
  const quiet = notes.filter((note) => !loud.includes(note));
  return [
    loud.length && list(loud, "notice bad small notes loud"),
    ...leftOut,
    quiet.length && folded(`How the sheet was read (${quiet.length})`, list(quiet, "small notes")),
  ];
}

/**
 * A fighter's whole form, on a panel of its own.
 * @param {Blueprint} blueprint
 * @param {string} roster
 * @param {Entry} entry
 * @param {{sides: string[], names: string[], remove: () => void}} options
 */
export function fighterForm(blueprint, roster, entry, { sides, names, remove }) {
  const offered = { side: sides, orders: possibleOrders(blueprint, [...names, ...sides]) };
  const heading = make("h3", { className: "eyebrow" }, roster);
  return make(
    "section",
    { className: "panel stack entry" },
    make("div", { className: "row apart" }, heading, button("Remove", remove)),
    ...sheetNotes(entry),
    ...fighterFields(blueprint, roster, entry, { offered }),
  );
}
