// A saved party's page: rest, newer sheets, and choosing its next fight.

import { api, base, request, toast } from "../api.js";
import { all, make, on, one } from "../dom.js";
import { acceptFiles } from "../uploads.js";
import { complain, row } from "./recovery.js";

const { path, name } = one("#party").dataset;
const names = all("[data-update]").map((button) => button.dataset.update);
const joining = one("#joining");
const form = one("form", joining);
let foes;
let fight;

if (sessionStorage.said) toast(sessionStorage.said);
delete sessionStorage.said;

on("click", "[data-rest]", () => {
  one("#dialog").replaceChildren(one("#rest").content.cloneNode(true));
  one("#dialog").showModal();
  one("#recovery [name=rest]").focus();
});

on("click", "[data-remove]", async () => {
  if (!confirm(`Remove “${name}”? Its file goes to the folder “earlier”.`)) return;
  await request(`/api/v1${path}`, undefined, "DELETE");
  location.href = `${base}/start`;
});

async function update(scenarios, member) {
  for (const scenario of scenarios) await api(`${path}/sheets`, { scenario, member });
  sessionStorage.said = `${member ?? name} is up to date, with the same wounds.`;
  location.reload();
}

on("click", "[data-update]", ({ dataset }) => {
  const chooser = make("input", { type: "file" });
  chooser.onchange = async () => {
    const upload = new FormData();
    upload.append("file", chooser.files[0]);
    const { read } = await api("/imports", upload);
    if (read) await update([read.scenario], dataset.update);
    else toast("That is a saved fight, and is now on the start page. Give a sheet or a scenario.");
  };
  chooser.click();
});

/** Show the fight as it would begin. The choice of sides is offered once they are known. */
async function lookOver() {
  const choice = form.elements.instead_of;
  one(".primary", form).disabled = true;
  fight = await api(`${path}/scenarios`, { ...foes, instead_of: choice.value || null });
  if (!choice.length) {
    choice.append(new Option("joins the fight as it is", ""));
    choice.append(...fight.replaceable.map((side) => new Option(`takes the place of: ${side}`, side)));
  }
  choice.parentElement.hidden = choice.length < 2;
  complain(one("[role=alert]", form), fight.fault);
  one("h2", joining).textContent = fight.title;
  one("tbody", form).replaceChildren(...Object.entries(fight.sides).map(([side, who]) => row(side, who.join(", "))));
  one("ul", form).replaceChildren(...fight.notes.map((note) => make("li", {}, note)));
  one(".primary", form).disabled = !fight.scenario;
}

async function choose(chosen) {
  foes = chosen;
  form.elements.instead_of.replaceChildren();
  await lookOver();
  joining.showModal();
  one(".primary", form).focus();
}

on("click", "[data-foes]", (button) => choose(JSON.parse(button.dataset.foes)));
on("change", "#joining select", lookOver);

on("submit", "#joining form", async (_, event) => {
  event.preventDefault();
  const button = one(".primary", form);
  button.disabled = true;
  const { id } = await api(`${path}/fights`, { scenario: fight.scenario }).finally(() => (button.disabled = false));
  location.href = `${base}/fights/${id}`;
});

/** Files that hold nobody but members are their newer sheets. Any others are the next fight. */
function take(read, faults) {
  if (faults.length) return;
  const scenarios = read.map((each) => each.scenario);
  const ours = read.flatMap((each) => Object.values(each.sides).flat()).every((who) => names.includes(who));
  return ours ? update(scenarios) : choose({ scenarios });
}

acceptFiles(take, (message) => complain(one("#fault"), message));
