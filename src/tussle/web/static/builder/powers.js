// The powers of a draft whose effects are not known, and the form in which the GM says one.

import { jsonFrom, onSubmit, refusalIn } from "../common/api.js";
import { button, make, one, say } from "../common/dom.js";
import { fieldsOf, folded } from "../forms/controls.js";
import { tidy } from "../forms/scenario-data.js";

/** @import { Data, Preview, Schema, UndescribedPower } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * Each kind of effect: what it is called, and the keys that go with it.
 * @type {Record<string, [words: string, ...keys: string[]]>}
 */
const KINDS = {
  damage: ["Does damage", "every", "times", "per", "ignores_dr"],
  heal: ["Heals", "to", "per"],
  condition: ["Lays on a condition", "st"],
  modifier: ["Gives a bonus or a penalty", "amount", "type", "per"],
  cancel: ["Ends or stops something"],
  note: ["Is left to me, with a note"],
};
const MOST_UNFOLDED = 8; // a longer list starts closed, since on a phone the map is below it
const FIGURES = ["target", "radius", "length", "width", "resist", "lasts", "cost"];

/**
 * @param {Schema} root
 * @param {Data} table
 * @param {string} form the name of the table's form in the schema
 * @param {string[]} keys
 */
const fields = (root, table, form, keys) =>
  fieldsOf({ root, offered: {}, place: ["effect"] }, table, root.$defs?.[form] ?? {}, keys);

/**
 * Add an effect to the list, and give its row of the form.
 * @param {Schema} root
 * @param {Data[]} effects
 */
function effectRow(root, effects) {
  const position = effects.push({}) - 1;
  const options = Object.entries(KINDS).map(([kind, [words]]) => new Option(words, kind));
  const kinds = make("select", { ariaLabel: "Kind of effect" }, ...options);
  const details = make("div");
  kinds.onchange = drawDetails;
  function drawDetails() {
    const [, ...keys] = KINDS[kinds.value];
    effects[position] = {};
    one("#describing [role=alert]").hidden = true;
    details.replaceChildren(fields(root, effects[position], "EffectForm", [kinds.value, ...keys]));
  }
  drawDetails();
  return make("div", { className: "stack" }, kinds, details);
}

/**
 * Gives a function that shows a preview's undescribed powers.
 * @param {() => Draft} draft
 * @param {(news: string) => unknown} redraw
 */
export function powersPanel(draft, redraw) {
  const dialog = one("dialog#describing");
  const fault = one("[role=alert]", dialog);
  /** @type {Data} */
  let table = {};
  /** @type {Data} */
  let asOnSheet = {};

  /** @param {UndescribedPower} undescribed */
  function open({ power, fighters }) {
    const root = draft().blueprint.schema;
    asOnSheet = power;
    table = { ...power, effects: [] };
    const rows = make("div", { className: "stack" }, effectRow(root, table.effects));
    one("h2", dialog).textContent = `What does ${power.name} do?`;
    one("[data-fields]", dialog).replaceChildren(
      rows,
      make(
        "div",
        {},
        button("+ Another effect", () => rows.append(effectRow(root, table.effects))),
      ),
      make("h3", { className: "eyebrow" }, `As ${fighters[0]} has it`),
      fields(root, table, "PowerForm", FIGURES),
    );
    fault.hidden = true;
    dialog.showModal();
  }

  onSubmit("#describing form", async () => {
    // Only what the GM has changed is kept, so that every other sheet fills in its own figures.
    const changed = Object.entries(table).filter(([key, value]) => value !== asOnSheet[key]);
    const power = tidy({ name: table.name, ...Object.fromEntries(changed) });
    try {
      const { scenario } = draft();
      scenario.power = await jsonFrom("/build/powers", { power, draft: tidy(scenario) });
    } catch (error) {
      return say(fault, refusalIn(error).message);
    }
    dialog.close();
    redraw(`${table.name} is ready to use, and is remembered for every later import.`);
  });

  /** @param {UndescribedPower[]} powers */
  const buttons = (powers) =>
    make(
      "div",
      { className: "row" },
      ...powers.map((each) =>
        button(each.power.name, () => open(each), {
          className: "",
          title: each.fighters.join(", "),
        }),
      ),
    );

  /** @param {Preview} preview */
  return ({ undescribed }) => {
    const peaceful = undescribed.filter((each) => !each.for_a_fight);
    const panel = one("details#undescribed");
    if (panel.hidden) panel.open = undescribed.length <= MOST_UNFOLDED;
    panel.hidden = !undescribed.length;
    one("[data-count]", panel).textContent = String(undescribed.length);
    one("#undescribed [data-names]").replaceChildren(
      buttons(undescribed.filter((each) => each.for_a_fight)),
      peaceful.length ? folded(`Not for a fight (${peaceful.length})`, buttons(peaceful)) : "",
    );
  };
}
