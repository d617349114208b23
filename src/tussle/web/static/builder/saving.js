// Turning a draft into a saved fight, without saving another copy at each trip to the Lab.

import { api, fightPath, goToFight, refusalIn, startFight } from "../common/api.js";
import { tidy } from "../forms/scenario-data.js";
import { beginWithParty } from "../parties/asking.js";
import { partyPath, savedPartyOf } from "./parties.js";

/** @import { Draft } from "./drafts.js" */

/**
 * Whether anything has been done in a saved fight. Gives null if the fight is gone.
 * @param {string} id
 */
async function isPlayed(id) {
  try {
    const { can_undo, can_redo } = await api(fightPath(id));
    return Boolean(can_undo || can_redo);
  } catch (error) {
    refusalIn(error);
    return null;
  }
}

/**
 * Go to a page of the draft's fight. The fight that the draft already has is used again if the
 * draft has not changed. If it has, a fight that was saved only for the Lab gives way to the new one.
 * @param {Draft} draft
 * @param {string} page "/lab", or "" for the table
 */
export async function startDraft(draft, page) {
  const scenario = tidy(draft.scenario);
  const text = JSON.stringify(scenario);
  const forLab = page !== "";
  const old = draft.fight;
  const played = old ? await isPlayed(old.id) : null;
  if (old?.text === text && played !== null && (forLab || !played)) {
    draft.retire({ ...old, forLab: old.forLab && forLab });
    goToFight(old.id, page);
    return;
  }

  /** @param {string} id */
  async function onceSaved(id) {
    draft.retire({ id, text, forLab });
    if (old?.forLab && played === false) await api(fightPath(old.id), undefined, "DELETE");
  }
  const party = savedPartyOf(draft);
  if (party) await beginWithParty(partyPath(party.id), scenario, page, onceSaved);
  else await startFight({ scenario }, page, "/fights", onceSaved);
}
