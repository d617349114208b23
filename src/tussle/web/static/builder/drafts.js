// Fights in the making. The browser keeps each from its first edit until it is started.

import { toast } from "../common/api.js";
import { entriesIn, tidy } from "../forms/scenario-data.js";

/** @import { Blueprint, Entry, Scenario } from "../types/scenarios.js" */

/**
 * A file or a pasted text that some of the draft's fighters were read from.
 * @template Fighter
 * @typedef {object} Origin
 * @property {string} file
 * @property {Fighter[]} entries
 * @property {string | null} [text] its stat blocks, for as long as they are shown marked up
 * @property {string} [kept] its key among the files that the browser keeps
 */

/**
 * All of a draft that Undo brings back.
 * @typedef {object} Contents
 * @property {Scenario} scenario
 * @property {string[]} [sides] those on show, even with nobody on them
 * @property {Origin<number>[]} [origins] with each fighter as his position among the entries
 * @property {Entry[]} [placeholders] the fighters that a new draft began with
 */

/**
 * The saved fight that a draft came from or became. `text` is the scenario as it was then.
 * @typedef {{id: string, text: string, forLab?: boolean}} DraftFight
 */

/**
 * A draft as the browser stores it. `edited` is in milliseconds since 1970.
 * @typedef {Contents & {id: string, names: string[], edited: number, party?: string, fight?: DraftFight, started?: boolean}} StoredDraft
 */

const PREFIX = "draft:";
const MOST_UNDONE = 100;

export const USUAL_SIDES = ["party", "foes"];

/**
 * @param {string} key
 * @returns {StoredDraft}
 */
const stored = (key) => ({ id: key.slice(PREFIX.length), ...JSON.parse(localStorage[key]) });
const everyDraft = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(PREFIX))
    .map(stored);

/** Every draft as it is stored, by its id. */
export const storedDrafts = () =>
  Object.fromEntries(everyDraft().map(({ id }) => [id, localStorage[PREFIX + id]]));

/**
 * Keep those of a backup's drafts that are new here, or were edited later. Gives their number.
 * @param {Record<string, string>} drafts
 */
export function restoreDrafts(drafts) {
  const wanted = Object.entries(drafts).filter(
    ([id, text]) => JSON.parse(text).edited > (findDraft(id)?.edited ?? 0),
  );
  for (const [id, text] of wanted) localStorage[PREFIX + id] = text;
  return wanted.filter(([, text]) => !JSON.parse(text).started).length;
}

/** The drafts that have not been started, the latest first. */
export const keptDrafts = () =>
  everyDraft()
    .filter(({ started }) => !started)
    .sort((a, b) => b.edited - a.edited);
/** @param {string | null} id */
export const findDraft = (id) => everyDraft().find((each) => each.id === id);
/** @param {string} id */
export const draftOfFight = (id) => everyDraft().find(({ fight }) => fight?.id === id);
/**
 * The keys of the kept files that these drafts were read from.
 * @param {{origins?: Origin<unknown>[]}[]} drafts
 */
export const fileKeysOf = (drafts = everyDraft()) =>
  drafts.flatMap(({ origins = [] }) => origins.flatMap(({ kept }) => kept ?? []));
/** @param {string} id */
export const discardDraft = (id) => localStorage.removeItem(PREFIX + id);
/** @param {Scenario} scenario */
export const titleOf = (scenario) => scenario.name ?? "Untitled fight";

/** The open draft. Forms edit its `scenario` in place, and `keep` then stores the edit. */
export class Draft {
  /**
   * The id of the saved party that is in the draft. Its players keep their links in the new fight.
   * @type {string | undefined}
   */
  party;
  /** @type {DraftFight | undefined} */
  fight;
  /** @type {string[]} */
  sides = [];
  /** @type {Origin<Entry | undefined>[]} */
  origins = [];
  /** @type {Entry[]} */
  placeholders = [];
  #kept = "";
  /** @type {string[]} */
  #earlier = [];

  /**
   * @param {Blueprint} blueprint
   * @param {Contents & Partial<StoredDraft>} record
   */
  constructor(blueprint, record) {
    this.blueprint = blueprint;
    this.scenario = record.scenario;
    this.id = record.id ?? crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    this.party = record.party;
    this.fight = record.fight;
    this.#load(record);
  }

  /** @param {Contents} contents */
  #load({ scenario, sides = [], origins = [], placeholders = [] }) {
    Object.assign(this, { scenario, sides, placeholders });
    const { entries } = this;
    this.origins = origins.map((each) => ({
      ...each,
      entries: each.entries.map((at) => entries[at]),
    }));
    this.#kept = this.#text;
  }

  /** @returns {Contents} */
  get #contents() {
    const { sides, placeholders } = this;
    /** @type {(Entry | undefined)[]} */
    const entries = this.entries;
    const origins = this.origins.map((each) => ({
      ...each,
      entries: each.entries.map((entry) => entries.indexOf(entry)),
    }));
    return { scenario: tidy(this.scenario), sides, origins, placeholders };
  }

  get #text() {
    return JSON.stringify(this.#contents);
  }

  /** All that is needed to open the draft again. */
  get record() {
    const { id, party, fight } = this;
    return { ...this.#contents, id, party, fight, names: this.entries.flatMap(namesOf) };
  }

  get entries() {
    return this.blueprint.rosters.flatMap((roster) => entriesIn(this.scenario, roster));
  }

  /** The fighters that the draft began with, which the GM has not edited. */
  get uneditedPlaceholders() {
    /** @param {Entry} entry */
    const figures = (entry) => JSON.stringify(tidy({ ...entry, side: undefined }));
    const fresh = this.placeholders.map(figures);
    return this.entries.filter((entry) => fresh.includes(figures(entry)));
  }

  /** @param {(Entry | undefined)[]} unwanted */
  remove(unwanted) {
    for (const roster of this.blueprint.rosters) {
      this.scenario[roster] &&= entriesIn(this.scenario, roster).filter(
        (entry) => !unwanted.includes(entry),
      );
    }
  }

  /**
   * Take another scenario that has the same fighters in it, by name.
   * @param {Scenario} scenario
   */
  replaceScenario(scenario) {
    this.scenario = scenario;
    const byName = new Map(this.entries.map((entry) => [entry.name, entry]));
    for (const origin of this.origins)
      origin.entries = origin.entries.map((entry) => entry && byName.get(entry.name));
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Whether nobody has edited the draft, so that replacing it loses nothing. */
  get untouched() {
    return !this.canUndo && !findDraft(this.id) && this.#text === this.#kept;
  }

  /** Store it if it has changed, as one step for `undo`. */
  keep() {
    if (this.#text === this.#kept) return;
    this.#earlier = [...this.#earlier, this.#kept].slice(-MOST_UNDONE);
    this.store();
  }

  store(more = {}) {
    this.#kept = this.#text;
    try {
      localStorage[PREFIX + this.id] = JSON.stringify({
        ...this.record,
        edited: Date.now(),
        ...more,
      });
    } catch {
      toast(
        "The browser has no room to keep this draft. Download it, or discard some on the start page.",
      );
    }
  }

  undo() {
    this.keep();
    const earlier = this.#earlier.pop();
    if (!earlier) return;
    this.#load(JSON.parse(earlier));
    this.store();
  }

  /**
   * Mark the draft as started. The latest started draft is kept, unlisted, for the way back.
   * @param {DraftFight} fight
   */
  retire(fight) {
    this.fight = fight;
    for (const { id, started } of everyDraft()) if (started) discardDraft(id);
    this.store({ started: true });
  }

  /**
   * Follow what another tab has stored, and say whether that was this draft.
   * @param {StorageEvent} event
   */
  follow({ key, newValue }) {
    if (key !== PREFIX + this.id || !newValue) return false;
    const record = stored(key);
    this.fight = record.fight;
    this.#load(record);
    return true;
  }
}

/**
 * The names of the fighters that an entry stands for.
 * @param {Entry} entry
 */
export function namesOf({ name, count = 1 }) {
  const several = Number.isInteger(count) && count > 1 && count <= 200;
  return several ? Array.from({ length: count }, (_, index) => `${name} ${index + 1}`) : [name];
}
