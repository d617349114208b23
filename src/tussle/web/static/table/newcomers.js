// Bringing fighters into a fight that is under way: from a form, or from files.

import { jsonFrom, onSubmit, toast } from "../common/api.js";
import { all, button, find, inFocus, make, on, one } from "../common/dom.js";
import { keptBetweenVisits } from "../common/unsent.js";
import { acceptFiles } from "../files/uploads.js";
import { definitionsIn, entriesIn, freshFighter, hasSide, tidy } from "../forms/scenario-data.js";
import { fighterForm } from "../forms/scenario-form.js";
import { faultWords } from "../forms/words.js";
import { send, table } from "./live.js";

/** @import { Blueprint, Entry } from "../types/scenarios.js" */

/** @typedef {{roster: string, entry: Entry, definitions?: object}} Newcomer */

/** @type {Newcomer[]} */
let waiting = [];

/**
 * It is fetched when it is first needed.
 * @type {Blueprint}
 */
let blueprint;

async function fetchBlueprint() {
  blueprint ??= await jsonFrom(`/build/${table.dataset.ruleset}`);
}
const names = () => all(".card").map((card) => card.dataset.fighter);

/** @param {Error} refusal */
function inFormWords(refusal) {
  refusal.message = faultWords(refusal);
  throw refusal;
}

/**
 * Show each newcomer in a form, to be looked over before he is brought in.
 * @param {Newcomer[]} newcomers
 */
function showForms(newcomers) {
  waiting = newcomers;
  const form = one("#newcomers form");
  const sides = [...new Set(all(".card").flatMap((card) => card.dataset.side ?? []))];
  const forms = newcomers.map((newcomer) => {
    // A newcomer with no side would fight everyone, so he starts on the last side.
    if (hasSide(blueprint, newcomer.roster)) newcomer.entry.side ??= sides.at(-1);
    const remove = () => showForms(newcomers.filter((other) => other !== newcomer));
    return fighterForm(blueprint, newcomer.roster, newcomer.entry, {
      sides,
      names: names(),
      remove,
    });
  });
  const adders = blueprint.rosters.map((roster) => {
    const onclick = () => {
      const taken = [...names(), ...newcomers.map(({ entry }) => entry.name)];
      showForms([...newcomers, { roster, entry: freshFighter(blueprint, roster, taken) }]);
    };
    return button(`+ ${newcomers.length ? "Another" : "New"} ${roster}`, onclick, {
      className: "",
    });
  });
  const choose = button("From files…", null, { className: "", dataset: { chooseFiles: "" } });
  const submit = newcomers.length && make("button", { className: "primary" }, "Bring in");
  form.replaceChildren(
    ...forms,
    make("div", { className: "row footer" }, submit, ...adders, choose),
  );
  one("dialog#dialog").close();
  if (!one("dialog#newcomers").open) one("dialog#newcomers").showModal();
  find("input", form)?.focus();
}

onSubmit("#newcomers form", async () => {
  while (waiting.length) {
    const [{ entry, ...rest }, ...others] = waiting;
    if (!(await send({ do: "add", fighter: tidy(entry), ...rest }).catch(inFormWords))) return;
    showForms(others);
  }
  one("dialog#newcomers").close();
});

on("click", "[data-add-fighter]", async () => {
  await fetchBlueprint();
  const roster = blueprint.rosters[blueprint.rosters.length - 1];
  showForms([{ roster, entry: freshFighter(blueprint, roster, names()) }]);
});

const unsent = keptBetweenVisits("newcomers", () => {
  inFocus().dispatchEvent(new Event("change", { bubbles: true })); // the field that is being typed in
  return one("dialog#newcomers").open ? waiting : null;
});
if (unsent) fetchBlueprint().then(() => showForms(unsent));

acceptFiles(async (scenarios) => {
  await fetchBlueprint();
  const stranger = scenarios.find(({ scenario }) => scenario.ruleset !== table.dataset.ruleset);
  if (stranger) {
    const ruleset = stranger.scenario.ruleset;
    return toast(
      `That is for ${ruleset}, and this fight is not. Drop it on the start page instead.`,
    );
  }
  // A file's hexes and facings are left out, since they belong to another map.
  const newcomers = scenarios.flatMap(({ scenario }) =>
    blueprint.rosters.flatMap((roster) =>
      entriesIn(scenario, roster).map(({ at, facing, ...entry }) => ({
        roster,
        entry,
        definitions: definitionsIn(scenario),
      })),
    ),
  );
  showForms(newcomers);
}, toast);
