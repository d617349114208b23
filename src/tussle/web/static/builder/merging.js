// Adding what a file held to a draft. Whatever cannot be kept is named.

import { addEntry, entriesIn, hasSide, isTable, tidy } from "../forms/scenario-data.js";
import { labelOf } from "../forms/words.js";
import { namesOf, USUAL_SIDES } from "./drafts.js";
import { joinParty } from "./parties.js";
import { followNames, renaming, unusedPlaceholders } from "./renaming.js";
import { sidesOf } from "./sides.js";

/** @import { Arrival, Data, Entry, Scenario } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(tidy(one)) === JSON.stringify(tidy(other));

/**
 * Add files or a party to a draft, in place of its placeholders. Gives what the GM should be told.
 * @param {Draft} draft
 * @param {Arrival[]} found
 * @param {string | undefined} side the one that they were dropped on
 */
export async function addArrivals(draft, found, side) {
  const { blueprint } = draft;
  const told = [];
  if (found.some(({ scenario }) => scenario.ruleset === draft.scenario.ruleset)) {
    const sides = sidesOf(draft);
    if (sides.some((name) => !USUAL_SIDES.includes(name))) draft.sides = sides;
    draft.remove(unusedPlaceholders(draft));
  }
  // Scenarios come first, so that sheets can join their sides.
  for (const each of found.toSorted((a, b) => Number(!a.whole) - Number(!b.whole))) {
    if (each.party && draft.entries.length) {
      told.push(...(await joinParty(draft, each.party)));
      continue;
    }
    draft.party ??= each.party;
    side ??= each.whole ? undefined : likelySide(draft);
    told.push(...giveWayTo(each, draft), ...merge(draft, each, side));
    const { file, text, kept, scenario } = each;
    if ((text || kept) && scenario.ruleset === draft.scenario.ruleset) {
      const entries = blueprint.rosters.flatMap((roster) => entriesIn(scenario, roster));
      draft.origins.push({ file, text, kept, entries });
    }
  }
  return told;
}

/**
 * The first sheets are the party, and later ones their foes.
 * @param {Draft} draft
 */
function likelySide(draft) {
  const sides = sidesOf(draft);
  const empty = sides.find((side) => !draft.entries.some((entry) => entry.side === side));
  return empty ?? sides.at(-1) ?? USUAL_SIDES[1];
}

/**
 * Remove the fighters from sheets that came earlier, if a scenario now brings them itself.
 * @param {Arrival} arrival
 * @param {Draft} draft
 */
function giveWayTo({ earlierSheets = [], file }, draft) {
  const used = draft.origins.filter((origin) => earlierSheets.includes(origin.file));
  if (!used.length) return [];
  draft.remove(used.flatMap(({ entries }) => entries));
  for (const origin of used) origin.text = null;
  return [
    `The fighters from ${used.map((each) => each.file).join(", ")} are now as ${file} has them.`,
  ];
}

/**
 * Add an arrival to a draft. Gives a sentence for each thing that was renamed or left out.
 * @param {Draft} draft
 * @param {Arrival} arrival
 * @param {string} [side] the side for those of its fighters who have none
 */
function merge(draft, { scenario: other, whole, file }, side) {
  const { blueprint, scenario } = draft;
  if (other.ruleset !== scenario.ruleset)
    return [`${file} is for ${other.ruleset}, so it was left out.`];
  const renamed = addFighters(draft, other, whole ? undefined : side);
  for (const { old, entry } of renamed)
    followNames(other, renaming(blueprint, old, entry, draft.entries));
  /** @type {string[]} */
  const lost = [];
  for (const [key, value] of Object.entries(other)) {
    // The name of a sheet or a roster is only its file's name, so the draft does not take it.
    if (blueprint.rosters.includes(key) || (key === "name" && !whole)) continue;
    if (Array.isArray(value)) {
      scenario[key] ??= [];
      addRows(scenario[key], value, lost);
    } else if (isTable(value)) {
      scenario[key] ??= {};
      for (const part in value) put(scenario[key], part, value[part], lost);
    } else {
      put(scenario, key, value, lost);
    }
  }
  return [
    ...renamed.map(
      ({ old, entry }) =>
        `There is already a fighter called ${old}, so the new one is ${entry.name}.`,
    ),
    ...(lost.length ? [`Left out of ${file}, as the draft has its own: ${lost.join("; ")}.`] : []),
  ];
}

/**
 * @param {Draft} draft
 * @param {Scenario} other
 * @param {string} [side]
 */
function addFighters(draft, other, side) {
  const renamed = [];
  /** @param {Entry} entry */
  const clashes = (entry) => {
    const taken = draft.entries.flatMap(namesOf).map((name) => name?.toLowerCase());
    return namesOf(entry).some((name) => taken.includes(name.toLowerCase()));
  };
  for (const roster of draft.blueprint.rosters) {
    for (const entry of entriesIn(other, roster)) {
      const { name } = entry;
      if (hasSide(draft.blueprint, roster)) entry.side ??= side;
      for (let number = 2; clashes(entry); number++)
        entry.name = `${name.slice(0, 72)} (${number})`;
      if (entry.name !== name) renamed.push({ old: name, entry });
      addEntry(draft.scenario, roster, entry);
    }
  }
  return renamed;
}

/**
 * Two weapons cannot share a name, nor can a side have two rows of orders.
 * @param {Data[]} rows
 * @param {Data[]} added
 * @param {string[]} lost
 */
function addRows(rows, added, lost) {
  for (const row of added) {
    if (rows.some((own) => same(own, row))) continue;
    if (row.name && !row.at && rows.some((own) => own?.name === row.name)) lost.push(row.name);
    else rows.push(row);
  }
}

/**
 * @param {Data} table
 * @param {string} key
 * @param {unknown} value
 * @param {string[]} lost
 */
function put(table, key, value, lost) {
  table[key] ??= value;
  if (!same(table[key], value))
    lost.push(`${labelOf(key).toLowerCase()} (${JSON.stringify(value).slice(0, 60)})`);
}
