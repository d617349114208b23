// The scenario builder. The server checks the draft and draws its map after every edit.

import { api, jsonFrom, onSubmit, refusalIn } from "../common/api.js";
import { all, fieldsIn, find, isTyping, make, on, one, present } from "../common/dom.js";
import { keepOnlySheets } from "../files/kept-sheets.js";
import { acceptFiles } from "../files/uploads.js";
import { folded } from "../forms/controls.js";
import { DEFINED_IN, hasSide, possibleOrders, tidy } from "../forms/scenario-data.js";
import { scenarioFields } from "../forms/scenario-form.js";
import { SCENE_SECTIONS } from "../forms/words.js";
import { arrivals, askAboutDraft } from "./arrivals.js";
import {
  Draft,
  fileKeysOf,
  findDraft,
  keptDrafts,
  namesOf,
  titleOf,
  USUAL_SIDES,
} from "./drafts.js";
import { goToFault, showFault } from "./faults.js";
import { addArrivals } from "./merging.js";
import { partyControls } from "./parties.js";
import { placement } from "./placement.js";
import { powersPanel } from "./powers.js";
import { readingPanel } from "./reading.js";
import { followRenaming } from "./renaming.js";
import { startDraft } from "./saving.js";
import { addFighter, drawSides, openCard, refreshCards, sidesOf } from "./sides.js";
import { drawSwitches } from "./switches.js";

/** @import { Child } from "../types/page.js" */
/** @import { Arrival, Blueprint, Fault, Preview, Suggestions } from "../types/scenarios.js" */
/** @import { Contents, StoredDraft } from "./drafts.js" */

const PAUSE = 250; // milliseconds of quiet before an edit is checked

/** @type {Draft} */
let draft;
/** @type {number | undefined} */
let timer;
let checks = 0;

const placer = placement(() => draft, draw);
const readings = readingPanel(() => draft, draw);
const showUndescribed = powersPanel(() => draft, draw);
const isBlank = () => draft.untouched && draft.uneditedPlaceholders.length === draft.entries.length;
/** @type {(usual: Preview["usual"]) => void} */
let showUsualRulings = () => {};

/**
 * @param {Contents & Partial<StoredDraft>} record
 * @param {(fresh: Draft) => void} prepare changes the draft, without that counting as an edit
 */
async function open(record, prepare = () => {}) {
  const { ruleset } = record.scenario;
  const blueprint = await jsonFrom(`/build/${ruleset}`);
  const fresh = new Draft(blueprint, record);
  prepare(fresh);
  draft = new Draft(blueprint, fresh.record);
  for (const radio of all("input[name=ruleset]")) radio.checked = radio.value === ruleset;
  // A draft is stored only once it is edited. Until then the tab's history has it, for a reload.
  history.replaceState({ opened: draft.record }, "", `?draft=${draft.id}`);
  placer.reset();
  placer.show(null);
  await readings.follow();
}

/** @param {string} ruleset */
async function startAfresh(ruleset) {
  draft?.keep();
  const left = draft && findDraft(draft.id);
  await open({ scenario: { ruleset } }, (fresh) => {
    const { blueprint } = fresh;
    const rosters = [blueprint.rosters[0], blueprint.rosters[blueprint.rosters.length - 1]];
    fresh.placeholders = rosters.map((roster, index) => ({
      ...addFighter(fresh, roster, hasSide(blueprint, roster) ? USUAL_SIDES[index] : undefined),
    }));
  });
  draw();
  draft.entries.forEach(openCard);
  if (left && !left.started)
    tell([`“${titleOf(left.scenario)}” is kept, under Drafts on the start page.`]);
}

/**
 * Show a notice until the next edit, with an Undo button if `undoable`.
 * @param {string[]} sentences
 */
function tell(sentences, undoable = false) {
  one("#told span").textContent = sentences.join("\n");
  one("#told button").hidden = !undoable;
  one("#told").hidden = !sentences.length;
}

/** @returns {Suggestions} */
function offeredWords() {
  const { blueprint, scenario, entries } = draft;
  const names = entries.flatMap(namesOf);
  const own = Object.entries(DEFINED_IN).map(([key, table]) => {
    /** @type {{name: string}[]} */
    const rows = tidy(scenario[table] ?? []);
    const words = rows.map(({ name }) => name);
    return [key, [...words, ...(blueprint.suggestions[key] ?? [])]];
  });
  const anyone = [...entries.map(({ name }) => name), ...names, ...sidesOf(draft)];
  return {
    by: names,
    on: names,
    captures: names,
    orders: possibleOrders(blueprint, anyone),
    ...Object.fromEntries(own.filter(([, words]) => words.length)),
  };
}

/** @param {string} [news] what has just been done, to show with an Undo button */
function draw(news) {
  const { blueprint, scenario } = draft;
  /** @param {Child[]} content */
  const panel = (...content) => make("section", { className: "panel stack" }, ...content);
  const offered = offeredWords();
  const [[, heading], ...sections] = scenarioFields(blueprint, scenario, SCENE_SECTIONS, offered);
  const { alwaysShown, switches, showUsual } = drawSwitches(draft);
  showUsualRulings = showUsual;
  const tactics = Object.entries(blueprint.tactics).map(([name, how]) =>
    make("p", {}, make("b", {}, name), `: ${how}`),
  );
  /** @type {[title: string, form: HTMLElement][]} */
  const folds = [
    ...sections,
    ["Switches", switches],
    ["What the tactics do", make("div", { className: "stack small" }, ...tactics)],
  ];
  const opened = all(".settings > [open] > summary").map(({ textContent }) => textContent);
  const settings = panel(
    ...folds.map(([title, form]) => folded(title, form, { open: opened.includes(title) })),
  );
  settings.classList.add("settings");
  const sides = drawSides(draft, offered, draw);
  const partyButtons = partyControls(draft, (party) => takeIn([party], undefined, isBlank()), tell);
  sides.at(-1)?.append(...present(partyButtons));
  one("#scenario").replaceChildren(
    panel(heading, alwaysShown.hasChildNodes() && alwaysShown),
    ...sides,
    settings,
  );
  tell(news ? [news] : [], true);
  return check();
}

/**
 * What the forms can see to be wrong with the draft, before the server is asked.
 * @returns {Fault | null}
 */
function ownFault() {
  const field = find("#scenario input:invalid");
  if (field) return { message: field.validationMessage };
  return draft.entries.length
    ? null
    : { message: "Add a fighter, or drop a character sheet on the page." };
}

/** Keep the draft and show how it stands. Gives the preview, if nothing is wrong. */
async function check() {
  const mine = ++checks;
  clearTimeout(timer);
  draft.keep();
  one("button#undo").disabled = !draft.canUndo;
  one("#placing").ariaBusy = "true";
  let fault = ownFault();
  /** @type {Preview | null} */
  let preview = null;
  try {
    if (!fault) preview = await jsonFrom("/build/preview", tidy(draft.scenario));
  } catch (error) {
    fault = refusalIn(error);
  }
  if (mine === checks) {
    showFault(draft, fault);
    refreshCards(preview);
    if (preview) {
      placer.show(preview);
      showUsualRulings(preview.usual);
      showUndescribed(preview);
    }
    one("#placing").ariaBusy = "false";
  }
  return preview;
}

/**
 * Add what files held: to the open draft, or else to a new one.
 * @param {Arrival[]} found
 * @param {string | undefined} side
 * @param {boolean} anew
 */
async function takeIn(found, side, anew) {
  if (anew) await open({ scenario: { ruleset: found[0].scenario.ruleset } });
  const told = await addArrivals(draft, found, side);
  // The cards wait for the panel above them, so that they do not jump when it opens.
  await readings.follow().finally(() => void draw());
  tell(told, !anew);
}

/** Show a draft whose contents have been replaced. */
function redrawAll() {
  draw();
  return readings.follow();
}

function undo() {
  draft.undo();
  return redrawAll();
}

/** @param {string} page */
async function finish(page) {
  const preview = await check();
  if (!preview) return goToFault();
  if (preview.sides.length < 2)
    return showFault(draft, { message: "There is only one side. Give them a foe." });
  await startDraft(draft, page);
}

async function download() {
  if (!(await check())) return goToFault();
  const { toml } = await api("/scenarios", tidy(draft.scenario));
  const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
  make("a", { href, download: `${draft.scenario.name ?? "fight"}.toml` }).click();
}

async function arrive() {
  const asked =
    findDraft(new URLSearchParams(location.search).get("draft")) ?? history.state?.opened;
  const { found, side, faults = [], fight, resumed: own } = await arrivals();
  const [latest] = keptDrafts();
  const choice = !found ? "back" : latest ? await askAboutDraft(latest, found) : "new";
  const resumed = choice !== "new" && (own ?? asked ?? latest);
  if (resumed) await open(resumed);
  if (!found || choice === "back") {
    if (resumed) draw();
    else await startAfresh(one("input[name=ruleset]").value);
  } else if (choice === "new" && found.length === 1 && found[0].copy) {
    await open({ scenario: found[0].scenario, fight });
    draw();
  } else {
    await takeIn(found, side, choice === "new");
  }
  if (faults.length) complain(faults.join("\n"));
}

/** @param {string} message */
const complain = (message) =>
  tell([one("#told").hidden ? "" : one("#told span").textContent, message].filter(Boolean));

await arrive();
one("main").inert = false;
keepOnlySheets(fileKeysOf());

on("input", "#scenario", () => {
  clearTimeout(timer);
  checks++; // an answer that is still on its way is out of date
  one("#placing").ariaBusy = "true";
  one("#told").hidden = true;
  timer = setTimeout(check, PAUSE);
});
followRenaming(() => draft, check);
addEventListener("pagehide", () => draft.keep());
addEventListener("storage", (event) => {
  if (draft.follow(event)) redrawAll();
});
addEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "z" && !isTyping()) undo();
});
on("click", "#undo, #told button", undo);
on("change", "input[name=ruleset]", ({ value }) => startAfresh(value));
on("click", "#clear", () => startAfresh(draft.scenario.ruleset));
on("click", "[data-start]", ({ dataset }) => finish(dataset.start));
on("click", "#download", download);

const readText = acceptFiles(
  (found, _faults, side) => takeIn(found, side, isBlank()),
  complain,
  () => sidesOf(draft),
  () => fileKeysOf([draft]),
);
on("click", "#paste", () => one("dialog#pasting").showModal());
onSubmit("#pasting form", (form) => {
  one("dialog#pasting").close();
  return readText(fieldsIn(form).text.value);
});
