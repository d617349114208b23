// Saved parties in the builder: bringing one into the draft, and saving a side as one.

import { api } from "../common/api.js";
import { button, make } from "../common/dom.js";
import { tidy } from "../forms/scenario-data.js";
import { saveParty } from "../parties/asking.js";
import { sidesOf } from "./sides.js";

/** @import { NextFight, Party } from "../types/parties.js" */
/** @import { Arrival } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/** @type {Party[]} */
let parties = await api("/parties");

/** @param {string} id */
export const partyPath = (id) => `/parties/${encodeURIComponent(id)}`;

/**
 * The saved party that is in the draft, if it still exists.
 * @param {Draft} draft
 */
export const savedPartyOf = (draft) => parties.find(({ id }) => id === draft.party);

/**
 * A party as an arrival. It is not `whole`, so the fight is not named after the party.
 * @param {Party} party
 * @returns {Arrival}
 */
export const partyFound = ({ id, name, scenario }) => ({
  scenario: structuredClone(scenario),
  file: name,
  party: id,
});

/**
 * Have the server add a party to the draft, with members in the places of fighters who have their
 * names. Gives the server's notes, or its fault.
 * @param {Draft} draft
 * @param {string} id
 */
export async function joinParty(draft, id) {
  /** @type {NextFight} */
  const { scenario, notes, fault } = await api(`${partyPath(id)}/scenarios`, {
    scenarios: [tidy(draft.scenario)],
  });
  if (scenario) {
    draft.party = id;
    draft.replaceScenario(scenario);
  }
  return fault ? [fault] : notes;
}

/**
 * The controls that bring a saved party into the draft, and save a side as a party.
 * @param {Draft} draft
 * @param {(party: Arrival) => unknown} bring
 * @param {(sentences: string[]) => void} tell
 */
export function partyControls(draft, bring, tell) {
  const usable = parties.filter(
    ({ members, ruleset }) => members.length && ruleset === draft.scenario.ruleset,
  );
  const options = usable.map(({ label }, index) => new Option(label, String(index)));
  const select = make(
    "select",
    { ariaLabel: "Bring in a saved party" },
    new Option("Bring in a saved party…", ""),
    ...options,
  );
  select.oninput = (event) => {
    event.stopPropagation(); // the builder must not take this for an edit
    const party = usable[Number(select.value)];
    select.value = "";
    return bring(partyFound(party));
  };

  async function save() {
    const [side] = sidesOf(draft);
    const name = prompt(
      `Save ${side ? `the side “${side}”` : "the heroes"} as a party, under the name:`,
    );
    if (!name?.trim()) return;
    const saved = await saveParty({ name, scenario: tidy(draft.scenario), side });
    if (!saved) return;
    parties = await api("/parties");
    draft.party = saved.id;
    draft.store();
    tell([`“${saved.name}” is saved, under Parties on the start page.`]);
  }

  return [usable.length && select, button("Save the party…", save, { className: "another" })];
}
