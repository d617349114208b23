// Changes to the party whose page this is. Each is refused if the party has changed meanwhile.

import { api, toastOnArrival } from "../common/api.js";
import { on, one } from "../common/dom.js";

export const { path } = one("#party").dataset;
export const revision = JSON.parse(one("#party").dataset.revision ?? "null");
let changing = false;

// The Back button may show the page as it was before a fight.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/**
 * Make one change, however often its button is clicked, and show the party afresh.
 * @param {string} route
 * @param {object} body
 * @param {string} [said] what to tell the GM once the page has reloaded
 */
export async function change(route, body, said) {
  if (changing) return;
  changing = true;
  try {
    await api(`${path}/${route}`, { ...body, revision });
  } catch (refusal) {
    changing = false;
    throw refusal;
  }
  if (said) toastOnArrival(said);
  location.reload();
}

on("click", "[data-change]", ({ dataset }, event) => {
  if (event.detail < 2) return change(dataset.change, JSON.parse(dataset.body), dataset.said);
});
