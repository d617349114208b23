// The fighters of a draft, side by side, as compact cards that open for editing.

import {
  all,
  button,
  copyOf,
  find,
  findAround,
  make,
  one,
  required,
  sideColour,
} from "../common/dom.js";
import { folded } from "../forms/controls.js";
import { addEntry, entriesIn, freshFighter, hasSide, tidy } from "../forms/scenario-data.js";
import { fighterFields, sheetNotes, sideFields } from "../forms/scenario-form.js";
import { countOf, labelOf } from "../forms/words.js";
import { namesOf, USUAL_SIDES } from "./drafts.js";
import { facts, glance, omissionsOf } from "./summaries.js";

/** @import { Entry, Preview, Profile, SideRow, Suggestions } from "../types/scenarios.js" */
/** @import { Draft } from "./drafts.js" */

/**
 * One section of the page: a side, or the fighters of a roster who have no side.
 * @typedef {{roster: string, side?: SideRow}} Group
 */

/**
 * Each entry's card, as last drawn.
 * @type {Map<Entry, HTMLElement>}
 */
const cards = new Map();
/**
 * Each fighter as the rules read him, by name.
 * @type {Map<string, Profile>}
 */
let readings = new Map();

/** @param {string} name */
const icon = (name) => copyOf(one(`template#icon-${name}`));

/**
 * The sides that a fighter can be put on. There are none where the rosters are the sides.
 * @param {Draft} draft
 */
export function sidesOf({ blueprint, scenario, entries, sides: shown }) {
  if (!hasSide(blueprint, blueprint.rosters[0])) return [];
  const named = [
    ...entries.map(({ side = "" }) => side),
    ...(scenario.side ?? []).map(({ name }) => name),
  ];
  const sides = new Set([...shown, ...named.filter(Boolean)]);
  const loners = entries.filter(({ side }) => !side).length;
  for (const side of USUAL_SIDES) if (sides.size + loners < 2) sides.add(side);
  return [...sides].sort((a, b) => Number(b === USUAL_SIDES[0]) - Number(a === USUAL_SIDES[0]));
}

/**
 * @param {Draft} draft
 * @param {string} roster
 * @param {string} [side]
 */
export function addFighter(draft, roster, side) {
  const entry = freshFighter(draft.blueprint, roster, draft.entries.flatMap(namesOf));
  addEntry(draft.scenario, roster, Object.assign(entry, { side }));
  return entry;
}

/**
 * Open an entry's card, with its form drawn.
 * @param {Entry} entry
 */
export function openCard(entry) {
  const card = cards.get(entry);
  if (!card) return null;
  one("details", card).open = true;
  one("details", card).dispatchEvent(new Event("toggle"));
  return card;
}

/**
 * Bring the closed cards up to date with the entries, and with a preview if there is one.
 * @param {Preview | null} [preview]
 */
export function refreshCards(preview) {
  if (preview) readings = new Map(preview.fighters.map((each) => [each.card.name, each]));
  for (const [entry, card] of cards) {
    const reading = readings.get(namesOf(entry)[0]);
    one("summary", card).replaceChildren(...glance(entry, reading));
    if (preview && reading)
      findAround(".side", card)?.style.setProperty(
        "--own",
        `var(--${sideColour(preview.sides.indexOf(reading.card.side))})`,
      );
    find(".omissions", card)?.replaceChildren(...omissionsOf(reading));
    find(".reading", card)?.replaceChildren(...facts(reading));
  }
}

/** @param {Entry} [faulty] */
export function markCard(faulty) {
  for (const [entry, card] of cards) card.classList.toggle("faulty", entry === faulty);
}

/**
 * A section for each side, and then a row of buttons.
 * @param {Draft} draft
 * @param {Suggestions} offered
 * @param {(news?: string) => unknown} redraw is called when a fighter or a side is added, moved or removed
 */
export function drawSides(draft, offered, redraw) {
  const { blueprint, scenario } = draft;
  const opened = [...cards]
    .filter(([, card]) => one("details", card).open)
    .map(([{ name }]) => name);
  const sides = sidesOf(draft);
  /** @type {Group[]} */
  const groups = sides.map((name) => ({
    roster: blueprint.rosters[0],
    side: scenario.side?.find((row) => row.name === name) ?? { name },
  }));
  for (const roster of blueprint.rosters) {
    if (!hasSide(blueprint, roster) || entriesIn(scenario, roster).some(({ side }) => !side))
      groups.push({ roster });
  }
  cards.clear();

  /**
   * @param {Entry} entry
   * @param {Group} group
   */
  function card(entry, group) {
    const list = entriesIn(scenario, group.roster);
    const fold = make("details", { open: opened.includes(entry.name) }, make("summary"));
    const drawForm = () => {
      if (!fold.open || find(".entry", fold)) return;
      const place = [group.roster, list.indexOf(entry)];
      const fields = fighterFields(blueprint, group.roster, entry, {
        place,
        offered,
        without: ["side"],
      });
      const reading = folded("As the rules read it", make("dl", { className: "reading small" }));
      const notes = sheetNotes(entry, [make("div", { className: "stack omissions" })]);
      fold.append(make("div", { className: "stack entry" }, ...notes, ...fields, reading));
      refreshCards();
    };
    const next = groups.slice(0, sides.length).at((groups.indexOf(group) + 1) % sides.length);
    const move = () => {
      draft.sides = sidesOf(draft);
      entry.side = next?.side?.name;
      redraw();
    };
    const remove = () => {
      draft.sides = sidesOf(draft);
      list.splice(list.indexOf(entry), 1);
      redraw(`${entry.name ?? "A fighter"} is removed.`);
    };
    const to = next !== group && next?.side?.name;
    const tools = make(
      "div",
      { className: "tools" },
      to &&
        button(icon("swap"), move, {
          ariaLabel: `Move ${entry.name} to ${to}`,
          title: `Move to ${to}`,
        }),
      button(icon("close"), remove, { ariaLabel: `Remove ${entry.name}`, title: "Remove" }),
    );
    const made = make("li", { className: "fighter-card" }, fold, tools);
    cards.set(entry, made);
    fold.ontoggle = drawForm;
    drawForm();
    return made;
  }

  /**
   * @param {Group} group
   * @param {number} index
   */
  function section(group, index) {
    const { roster, side } = group;
    const members = entriesIn(scenario, roster).filter((entry) => entry.side === side?.name);
    const add = () => {
      const entry = addFighter(draft, roster, side?.name);
      redraw();
      one("input", required(openCard(entry), "the new fighter's card")).select();
    };

    const files = button([icon("upload"), "Files"], null, { title: "Add from character sheets" });
    const withoutSide = hasSide(blueprint, roster)
      ? "Each on a side of their own"
      : labelOf(roster);
    const title = side ? sideName(draft, side, members, files) : withoutSide;
    files.dataset.chooseFiles = side?.name ?? "";
    const size = make(
      "span",
      { className: "muted small grow" },
      countOf(members.flatMap(namesOf).length, roster),
    );
    const header = make(
      "header",
      { className: "row" },
      make("h2", {}, title),
      size,
      button([icon("plus"), "Add"], add, { ariaLabel: `Add a ${roster}` }),
      files,
    );
    const list = members.length
      ? make(
          "ul",
          { className: "plain fighter-cards" },
          ...members.map((entry) => card(entry, group)),
        )
      : make(
          "p",
          { className: "vacant muted" },
          "Nobody yet. Drop character sheets on the page, or add one by hand.",
        );
    return make(
      "section",
      { className: `side stack ${sideColour(index)}` },
      header,
      list,
      side && sideOrders(draft, side, offered),
    );
  }

  const addSide = () => {
    const now = sidesOf(draft);
    let number = now.length + 1;
    while (now.includes(`side ${number}`)) number++;
    draft.sides = [...now, `side ${number}`];
    redraw();
    all("input.side-name").at(-1)?.select();
  };
  const sections = groups.map(section);
  refreshCards();
  const another = button("+ Another side", addSide, { className: "another" });
  return [...sections, make("div", { className: "row" }, sides.length && another)];
}

/**
 * A side's orders. The scenario holds the side's row only while something in it is filled in.
 * @param {Draft} draft
 * @param {SideRow} row
 * @param {Suggestions} offered
 */
function sideOrders({ blueprint, scenario }, row, offered) {
  const rows = scenario.side ?? [];
  const fields = sideFields(
    blueprint,
    row,
    ["side", rows.includes(row) ? rows.indexOf(row) : rows.length],
    offered,
  );
  if (!fields) return null;
  const gist = make("small");
  const given = () => Object.entries(tidy(row)).filter(([key]) => key !== "name");
  const showGist = () => {
    gist.textContent = given()
      .map(([key, value]) => value.join?.(", ") ?? `${labelOf(key).toLowerCase()} ${value}`)
      .join("; ");
  };
  fields.oninput = () => {
    const rows = scenario.side ?? [];
    if (!given().length) scenario.side = rows.filter((other) => other !== row);
    else if (!rows.includes(row)) scenario.side = [...rows, row];
    showGist();
  };
  showGist();
  const title = make("span", {}, "Orders, routing and captures", gist);
  return folded(title, fields, { className: "side-orders" });
}

/**
 * A side's name, which is edited in place.
 * @param {Draft} draft
 * @param {SideRow} row
 * @param {Entry[]} members
 * @param {HTMLElement} files the side's button for adding sheets
 */
function sideName(draft, row, members, files) {
  const input = make("input", {
    className: "side-name",
    value: row.name,
    ariaLabel: "The side’s name",
    maxLength: 80,
  });
  input.oninput = () => {
    const name = input.value.trim();
    if (!name) return;
    draft.sides = sidesOf(draft).map((side) => (side === row.name ? name : side));
    for (const entry of members) entry.side = name;
    row.name = files.dataset.chooseFiles = name;
  };
  input.onblur = () => (input.value = row.name);
  return input;
}
