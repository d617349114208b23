// Saying what is wrong with a draft, and leading to the field where it can be mended.

import { all, on, one, say } from "../common/dom.js";
import { faultWords, placeWords } from "../forms/words.js";
import { markCard, openCard } from "./sides.js";

/** @import { Entry, Fault } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * Where the fault on show is, and in which fighter.
 * @type {{place: string, entry?: Entry} | null}
 */
let shown = null;

/**
 * The field at the fault's place, or else the first one inside it.
 * @param {string} place
 */
function faultyField(place) {
  const fields = all("[data-place]");

  return (
    fields.find(({ dataset }) => dataset.place === place) ??
    fields.find(({ dataset }) => dataset.place?.startsWith(`${place}/`))
  );
}

/**
 * Show a fault, or with null, show that all is well.
 * @param {Draft} draft
 * @param {Fault | null} fault
 */
export function showFault({ scenario }, fault) {
  const place = fault?.place ?? [];
  const where = placeWords(scenario, place);
  shown = place.length ? { place: place.join("/"), entry: scenario[place[0]]?.[place[1]] } : null;
  one("#fault").hidden = !fault;
  say(one("#fault span"), fault && [where, faultWords(fault)].filter(Boolean).join(": "));
  one("#fault button").hidden = !shown;
  for (const each of all("[data-place]"))
    each.ariaInvalid = String(each.dataset.place === shown?.place);
  markCard(shown?.entry);
}

export function goToFault() {
  if (!shown) return;
  if (shown.entry) openCard(shown.entry);
  const field = faultyField(shown.place);
  for (const fold of all("#scenario details")) fold.open ||= fold.contains(field ?? null);
  if (field?.dataset.place === shown.place) field.ariaInvalid = "true";
  field?.focus();
}

on("click", "#fault button", goToFault);
