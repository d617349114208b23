// Adding what a file held to a draft. Whatever cannot be kept is named.

import { labelOf } from "../form-words.js";
import { hasSide, tidy } from "../scenario-form.js";
import { namesOf } from "./drafts.js";

const same = (one, other) => JSON.stringify(tidy(one)) === JSON.stringify(tidy(other));
const isTable = (value) => typeof value === "object" && !Array.isArray(value);

/** Its fighters who have no side join `side`. Gives a sentence for each thing that had to give way. */
export function merge(draft, { scenario: other, whole, file }, side) {
  const { blueprint, scenario } = draft;
  if (other.ruleset !== scenario.ruleset) return [`${file} is for ${other.ruleset}, so it was left out.`];
  const renamed = addFighters(draft, other, whole ? undefined : side);
  const lost = [];
  for (const [key, value] of Object.entries(other)) {
    // A sheet or a roster is only named after its file.
    if (blueprint.rosters.includes(key) || (key === "name" && !whole)) continue;
    if (Array.isArray(value)) addRows((scenario[key] ??= []), value, renamed, (name) => lost.push(name));
    else if (!isTable(value)) put(scenario, key, value, lost);
    else for (const part in value) put((scenario[key] ??= {}), part, value[part], lost);
  }
  return [
    ...[...renamed].map(([old, name]) => `There is already a fighter called ${old}, so the new one is ${name}.`),
    ...(lost.length ? [`Left out of ${file}, as the draft has its own: ${lost.join("; ")}.`] : []),
  ];
}

function addFighters(draft, other, side) {
  const renamed = new Map();
  const clashes = (entry) => {
    const taken = draft.entries.flatMap(namesOf).map((name) => name?.toLowerCase());
    return namesOf(entry).some((name) => taken.includes(name.toLowerCase()));
  };
  for (const roster of draft.blueprint.rosters) {
    for (const given of other[roster] ?? []) {
      const entry = { ...given };
      if (hasSide(draft.blueprint, roster)) entry.side ??= side;
      for (let number = 2; clashes(entry); number++) entry.name = `${given.name.slice(0, 72)} (${number})`;
      if (entry.name !== given.name) namesOf(given).forEach((old, at) => renamed.set(old, namesOf(entry)[at]));
      (draft.scenario[roster] ??= []).push(entry);
    }
  }
  return renamed;
}

/** Rows such as holds follow a fighter who was renamed. Two weapons cannot share a name. */
function addRows(rows, added, renamed, lose) {
  const follow = ([key, value]) => [key, key === "name" ? value : (renamed.get(value) ?? value)];
  for (const given of added) {
    const row = isTable(given) ? Object.fromEntries(Object.entries(given).map(follow)) : given;
    if (rows.some((own) => same(own, row))) continue;
    if (row.name && !row.at && rows.some((own) => own?.name === row.name)) lose(row.name);
    else rows.push(row);
  }
}

function put(table, key, value, lost) {
  table[key] ??= value;
  if (!same(table[key], value)) lost.push(`${labelOf(key).toLowerCase()} (${JSON.stringify(value).slice(0, 60)})`);
}
