// What the builder was opened with: dropped files, an example, a saved fight or a party.

import { api, fightPath, jsonFrom, Refusal, refusalIn } from "../common/api.js";
import { all, one } from "../common/dom.js";
import { tidy } from "../forms/scenario-data.js";
import { draftOfFight, titleOf } from "./drafts.js";
import { partyFound, partyPath } from "./parties.js";

/** @import { Arrival, Scenario } from "../types/scenarios.js" */

/** @import { DraftFight, StoredDraft } from "./drafts.js" */

/**
 * `fight` is the saved fight that was asked for, and `resumed` is the draft that it was made from.
 * @typedef {{found?: Arrival[], side?: string, faults?: string[], fight?: DraftFight, resumed?: StoredDraft}} Arrivals
 */

/** @param {Scenario} scenario */
const asCopy = (scenario) => ({
  found: [{ scenario, whole: true, copy: true, file: titleOf(scenario) }],
});

/**
 * What the builder is to take in, the side that it was dropped on, and what could not be read.
 * @returns {Promise<Arrivals>}
 */
export async function arrivals() {
  try {
    return await fetchArrivals();
  } catch (error) {
    return { faults: [refusalIn(error).message] };
  }
}

/**
 * @param {string} id
 * @returns {Promise<Arrivals>}
 */
async function savedFight(id) {
  /** @type {Scenario} */
  const scenario = await jsonFrom(`/build${fightPath(id)}`);
  const resumed = draftOfFight(id);
  // A started draft is the fight itself, unless that has been renamed since.
  const isThatFight = resumed?.started
    ? resumed.scenario.name === scenario.name
    : resumed?.fight?.forLab;
  if (isThatFight) return { resumed };
  return { ...asCopy(scenario), fight: { id, text: JSON.stringify(tidy(scenario)) } };
}

/** @returns {Promise<Arrivals>} */
async function fetchArrivals() {
  const query = new URLSearchParams(location.search);
  const { imported } = sessionStorage;
  delete sessionStorage.imported;
  if (imported) return JSON.parse(imported);
  const [fight, party, name] = ["fight", "party", "example"].map((key) => query.get(key));
  if (fight !== null) return savedFight(fight);
  if (party !== null) return { found: [partyFound(await api(partyPath(party)))] };
  if (name === null) return {};
  const example = (await api("/examples"))[name];
  if (!example) throw new Refusal(404, { detail: "There is no such example." });
  return asCopy(example.scenario);
}

/**
 * Ask what to do with arrivals when there is already a draft. The answer is "new" to open them as
 * another draft, "add" to add them to that draft, or "back" to drop them.
 * @param {{scenario: Scenario}} draft
 * @param {Arrival[]} found
 * @returns {Promise<string>}
 */
export function askAboutDraft({ scenario }, found) {
  const dialog = one("dialog#asking");
  const [first] = found;
  for (const each of all("[data-draft]", dialog)) each.textContent = titleOf(scenario);
  one("[data-arrival]", dialog).textContent =
    found.length > 1 ? `${found.length} files` : first.file;
  one("[value=add]", dialog).hidden = first.scenario.ruleset !== scenario.ruleset;
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue || "new")));
}
