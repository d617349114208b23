// Newer sheets: what they would change is shown first, and the GM can keep or take each key.

import { api, onSubmit, toast } from "../common/api.js";
import { all, make, on, one } from "../common/dom.js";
import { change, path, revision } from "./changing.js";

/** @import { Difference, SheetPreview } from "../types/parties.js" */
/** @import { Imported, Scenario } from "../types/scenarios.js" */

const dialog = one("dialog#sheets");
/** @type {{scenarios: Scenario[], member?: string}} */
let offered;

/**
 * @param {string} heading
 * @param {string} member
 * @param {Difference[]} differences
 * @param {"keep" | "take"} choice what it means if the GM reverses a tick
 */
function ticks(heading, member, differences, choice) {
  const rows = differences.map(({ key, words }) => {
    const dataset = { member, key, choice };
    const box = make("input", { type: "checkbox", checked: choice === "keep", dataset });
    const about = make("span", {}, make("b", {}, `${key}: `), words);
    return make("label", { className: "check" }, box, about);
  });
  return rows.length ? [make("p", { className: "eyebrow" }, heading), ...rows] : [];
}

/** @param {SheetPreview} preview */
function drawPreview({ member, sheet, changes, withheld }) {
  return make(
    "section",
    { className: "stack" },
    make("h3", {}, sheet === member ? member : `${member}, from the sheet of ${sheet}`),
    !changes.length && make("p", {}, "Nothing will change."),
    ...ticks("Will change", member, changes, "keep"),
    ...ticks("Stays as it is, unless ticked", member, withheld, "take"),
  );
}

/**
 * Show what these scenarios would do to the party. With a `member`, they hold his sheet.
 * @param {Scenario[]} scenarios
 * @param {string} [member]
 */
export async function offerSheets(scenarios, member) {
  /** @type {SheetPreview[]} */
  const previews = await api(`${path}/sheets/previews`, { scenarios, member, revision });
  offered = { scenarios, member };
  one(".previews", dialog).replaceChildren(...previews.map(drawPreview));
  dialog.showModal();
}

on("click", "[data-update]", ({ dataset }) => {
  const chooser = make("input", { type: "file" });
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    const upload = new FormData();
    upload.append("file", file);
    /** @type {Imported} */
    const { read } = await api("/imports", upload);
    if (read) await offerSheets([read.scenario], dataset.update);
    else toast("That is a saved fight, and is now on the start page. Give a sheet or a scenario.");
  };
  chooser.click();
});

onSubmit("#sheets form", (form) => {
  /** @type {Record<string, Map<string, string[]>>} */
  const chosen = { keep: new Map(), take: new Map() };
  for (const { checked, dataset } of all("input", form)) {
    const { member, key, choice } = dataset;
    if (checked === (choice === "take"))
      chosen[choice].set(member, [...(chosen[choice].get(member) ?? []), key]);
  }
  const [keep, take] = [chosen.keep, chosen.take].map((keys) => Object.fromEntries(keys));
  return change(
    "sheets",
    { ...offered, keep, take },
    "The changes are made. The party as it was is among the earlier versions.",
  );
});
