// A saved party's page: rest, removal, and choosing its next fight.

import { api, base, fightPath, htmlFrom, onSubmit } from "../common/api.js";
import { all, around, copyOf, make, on, one, say } from "../common/dom.js";
import { acceptFiles } from "../files/uploads.js";
import { beginWithParty } from "./asking.js";
import { path } from "./changing.js";
import { row } from "./recovery.js";
import { offerSheets } from "./sheets.js";

/** @import { NextFight } from "../types/parties.js" */
/** @import { Arrival } from "../types/scenarios.js" */

const { name } = one("#party").dataset;
const names = all("[data-member]").map(({ dataset }) => dataset.member);
const joining = one("dialog#joining");
const form = one("form", joining);
/**
 * Who the party will fight, as fields of a request.
 * @type {object}
 */
let foes;
/** @type {NextFight} */
let fight;

on("click", "[data-rest]", () => {
  one("dialog#dialog").replaceChildren(copyOf(one("template#rest")));
  one("dialog#dialog").showModal();
  one("#recovery [name=rest]").focus();
});

on("click", "[data-take-in]", async ({ dataset }) => {
  const { body } = await htmlFrom(`${fightPath(dataset.takeIn)}/next?into=${dataset.into}`);
  one("dialog#dialog").replaceChildren(...body.childNodes);
  one("dialog#dialog").showModal();
});

on("click", "[data-remove]", async () => {
  if (!confirm(`Remove “${name}”? It can be brought back from the start page.`)) return;
  await api(path, undefined, "DELETE");
  location.href = `${base}/start`;
});

/** Show the fight as it would begin. The choice of sides is offered once they are known. */
async function lookOver() {
  const choice = one("select[name=instead_of]", form);
  one("button.primary", form).disabled = true;
  fight = await api(`${path}/scenarios`, { ...foes, instead_of: choice.value || null });
  if (!choice.length) {
    choice.append(new Option("joins the fight as it is", ""));
    choice.append(
      ...fight.replaceable.map((side) => new Option(`takes the place of: ${side}`, side)),
    );
  }
  around("label", choice).hidden = choice.length < 2;
  say(one("[role=alert]", form), fight.fault);
  one("h2", joining).textContent = fight.title;
  one("tbody", form).replaceChildren(
    ...Object.entries(fight.sides).map(([side, who]) => row(side, who.join(", "))),
  );
  one("ul", form).replaceChildren(...fight.notes.map((note) => make("li", {}, note)));
  one("button.primary", form).disabled = !fight.scenario;
}

/** @param {object} chosen */
async function choose(chosen) {
  foes = chosen;
  one("select[name=instead_of]", form).replaceChildren();
  await lookOver();
  joining.showModal();
  one("button.primary", form).focus();
}

on("click", "[data-foes]", (button) => choose(JSON.parse(button.dataset.foes)));
on("change", "#joining select", lookOver);

onSubmit("#joining form", () => fight.scenario && beginWithParty(path, fight.scenario));

/**
 * If the files hold only the party's members, they are newer sheets. Otherwise they are its next
 * fight.
 * @param {Arrival[]} read
 * @param {string[]} faults
 */
function take(read, faults) {
  if (faults.length) return;
  const scenarios = read.map((each) => each.scenario);
  const ours = read
    .flatMap((each) => Object.values(each.sides ?? {}).flat())
    .every((who) => names.includes(who));
  return ours ? offerSheets(scenarios) : choose({ scenarios });
}

acceptFiles(take, (message) => say(one("#fault"), message));
