// A pasted stat block with the words that were read marked, and each figure beside it to correct.
// A correction changes the text, and the server reads it again, so derived figures change too.

import { jsonFrom, Refusal, refusalIn } from "../common/api.js";
import { all, find, findAround, inFocus, make, on, one, present, say } from "../common/dom.js";
import { PASTED } from "../files/uploads.js";

/** @import { Block, BlockField, Entry } from "../types/scenarios.js" */

/**
 * Stat blocks that were read from one text, with the draft's entry for each.
 * @typedef {{origin: Origin<Entry | undefined>, characters: string[], blocks: Block[]}} Source
 */
/** @typedef {{source: Source, index: number}} ShownBlock */
/** @import { Draft, Origin } from "./drafts.js" */

const GROUPS = {
  doubt: "Figures that disagree",
  score: "Scores",
  attack: "Attacks",
  unread: "Not read",
  skill: "Skills",
  trait: "Traits",
  gear: "Gear",
};

const BOXES = "#reading .figures input, #reading .figures textarea";

const panel = one("#reading");
const chooser = one("select", panel);
const fault = one("[role=alert]", panel);

/**
 * The server counts characters, and a JavaScript string counts an emoji as two.
 * @param {string} text
 */
const charactersOf = (text) => Array.from(text);
/** @param {BlockField} field */
const isStated = ({ span: [start, end] }) => end > start;

/**
 * Have the server read a text. Each field gains an id that survives reading the text again.
 * @param {string} text
 * @param {string} file
 */
async function read(text, file) {
  /** @type {{text: string, blocks: Block[]}} */
  const reading = await jsonFrom("/build/reading", { text, file });
  for (const { fields } of reading.blocks) {
    /** @type {Record<string, number>} */
    const seen = {};
    for (const field of fields) {
      const name = `${field.group} ${field.title}`;
      seen[name] = (seen[name] ?? 0) + 1;
      field.id = `${name} ${seen[name]}`;
    }
  }
  return { characters: charactersOf(reading.text), blocks: reading.blocks };
}

/**
 * The block's text, in which the shortest field that covers a character marks it.
 * @param {string[]} characters
 * @param {Block} block
 */
function marked(characters, { span: [start, end], fields }) {
  /** @type {(BlockField | null)[]} */
  const owners = Array(end - start).fill(null);
  /** @param {BlockField} field */
  const length = ({ span }) => span[1] - span[0];
  for (const field of fields.toSorted((a, b) => length(b) - length(a))) {
    owners.fill(field, Math.max(0, field.span[0] - start), field.span[1] - start);
  }
  const pieces = [];
  for (let from = 0, to = 1; from < owners.length; from = to++) {
    while (to < owners.length && owners[to] === owners[from]) to++;
    const words = characters.slice(start + from, start + to).join("");
    const field = owners[from];
    const marks = field && {
      className: field.group,
      title: field.title,
      dataset: { field: field.id },
    };
    pieces.push(marks ? make("mark", marks, words) : words);
  }
  return pieces;
}

/**
 * @param {string[]} characters
 * @param {BlockField} field
 */
function control(characters, field) {
  const words = characters.slice(...field.span).join("");
  const box = make(field.group === "attack" || words.includes("\n") ? "textarea" : "input", {
    defaultValue: words,
    placeholder: isStated(field) ? "" : field.remark,
    spellcheck: false,
    autocomplete: "off",
    ariaLabel: field.title,
    dataset: { field: field.id },
  });
  const titled = !["skill", "trait", "gear"].includes(field.group);
  const remark = isStated(field) && field.remark && make("small", {}, field.remark);
  const className = `${field.how} ${field.key === "name" ? "wide" : ""}`;
  return make("label", { className }, titled && make("span", {}, field.title), box, remark);
}

/**
 * Give a fighter in the draft what a new reading changed, and keep what the GM typed on the card.
 * @param {Entry} entry
 * @param {Entry} before
 * @param {Entry} after
 */
function passOn(entry, before, after) {
  for (const key of Object.keys({ ...before, ...after })) {
    if (JSON.stringify(before[key]) === JSON.stringify(after[key])) continue;
    if (key in after) entry[key] = structuredClone(after[key]);
    else delete entry[key];
  }
}

/**
 * The panel shows those of the draft's origins that have a text.
 * @param {() => Draft} draftNow
 * @param {() => unknown} redraw is called when a correction has changed a fighter of the draft
 */
export function readingPanel(draftNow, redraw) {
  /** @type {ShownBlock[]} */
  let shown = [];
  let followed = 0;
  let corrections = Promise.resolve(); // one at a time, since each moves the words after it

  const current = () => shown[chooser.selectedIndex];
  /** @param {string} id */
  const boxOf = (id) => all(BOXES, panel).find(({ dataset }) => dataset.field === id);

  function draw() {
    const { source, index } = current();
    const block = source.blocks[index];
    const typing = findAround(BOXES, inFocus());
    shown.forEach((each, at) => {
      chooser.options[at].textContent = each.source.origin.entries[each.index]?.name ?? "";
    });
    one("[data-edition]", panel).textContent =
      `${block.edition === 4 ? "Fourth" : "Third"} edition`;
    one("pre", panel).replaceChildren(...marked(source.characters, block));
    const groups = Object.entries(GROUPS).map(([className, title]) => {
      const own = block.fields.filter(({ group }) => group === className);
      const controls = own.map((field) => control(source.characters, field));
      const legend = make("legend", { className: "eyebrow" }, title);
      return own.length && make("fieldset", { className }, legend, ...controls);
    });
    // The box in use is kept, with whatever has been typed in it since the correction was sent.
    const unsent = typing && typing.value !== typing.defaultValue ? typing.value : null;
    const { selectionStart = null, selectionEnd = null } = typing ?? {};
    if (typing) typing.defaultValue = typing.value;
    one(".figures", panel).replaceChildren(...present(groups));
    if (!typing) return;
    const box = boxOf(typing.dataset.field) ?? one(BOXES, panel);
    box.focus();
    if (box.dataset.field !== typing.dataset.field) return;
    box.value = unsent ?? box.value;
    box.setSelectionRange(selectionStart, selectionEnd);
  }

  /**
   * @param {ShownBlock} block
   * @param {string} id
   * @param {string} words
   */
  async function correct({ source, index }, id, words) {
    const field = source.blocks[index].fields.find((each) => each.id === id);
    if (!field) return;
    const { characters } = source;
    const text = [
      ...characters.slice(0, field.span[0]),
      field.before,
      words,
      field.after,
      ...characters.slice(field.span[1]),
    ];
    try {
      const again = await read(text.join(""), source.origin.file);
      if (again.blocks.length !== source.blocks.length) {
        throw new Refusal(422, {
          detail: "That changes how many stat blocks the text holds. Paste it again instead.",
        });
      }
      again.blocks.forEach(({ fighter }, at) => {
        const entry = source.origin.entries[at];
        if (entry) passOn(entry, source.blocks[at].fighter, fighter);
      });
      Object.assign(source, again);
      source.origin.text = again.characters.join("");
      fault.hidden = true;
    } catch (error) {
      say(fault, `${field.title} was not changed. ${refusalIn(error).message}`);
    }
    if (shown.length) draw();
    await redraw();
  }

  /** @param {HTMLInputElement | HTMLTextAreaElement} box */
  function send(box) {
    if (box.value === box.defaultValue) return;
    box.defaultValue = box.value;
    const [block, words] = [current(), box.value.trim()];
    corrections = corrections.then(() => correct(block, box.dataset.field, words));
  }

  /** Show the stat blocks that the draft has now. Any that have just come are shown first. */
  async function follow() {
    const mine = ++followed;
    const { origins, entries } = draftNow();
    /** @type {ShownBlock[]} */
    const blocks = [];
    for (const origin of origins) {
      if (!origin.text) continue;
      const known = shown.find(({ source }) => source.origin === origin)?.source;
      const source = known ?? { origin, ...(await read(origin.text, origin.file)) };
      source.blocks.forEach((_, index) => {
        if (entries.some((entry) => entry === origin.entries[index]))
          blocks.push({ source, index });
      });
    }
    if (mine !== followed) return;
    const firstNew = blocks.length > shown.length ? shown.length : null;
    const chosen = firstNew ?? Math.min(chooser.selectedIndex, blocks.length - 1);
    shown = blocks;
    panel.hidden = !shown.length;
    if (!shown.length) return;
    chooser.replaceChildren(...shown.map(() => make("option")));
    chooser.selectedIndex = chosen;
    chooser.hidden = shown.length < 2;
    fault.hidden = true;
    draw();
    if (firstNew === null) return;
    // Files often come several at a time, so for them the panel starts folded.
    panel.classList.toggle("folded", current().source.origin.file !== PASTED);
    panel.scrollIntoView({ block: "nearest" });
  }

  on("change", "#reading select", draw);
  on("focusout", BOXES, send);
  on("keydown", BOXES, (box, event) => {
    if (event.key === "Escape") box.value = box.defaultValue;
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    send(box);
  });
  on("focusin", "#reading", () => {
    const marks = all("pre mark", panel);
    for (const mark of marks)
      mark.classList.toggle("current", mark.dataset.field === inFocus().dataset.field);
    const [text, mark] = [one("pre", panel), find("pre .current", panel)];
    if (mark) text.scrollTop = mark.offsetTop - text.clientHeight / 2;
  });
  on("click", "#reading pre mark", ({ dataset }) => {
    boxOf(dataset.field)?.focus();
    boxOf(dataset.field)?.select();
  });
  on("click", "#reading [data-check]", () => {
    panel.classList.remove("folded");
    one(BOXES, panel).focus();
  });
  on("click", "#reading [data-done]", () => {
    for (const origin of draftNow().origins) origin.text = null;
    draftNow().keep();
    one("#paste").focus();
    return follow();
  });
  return { follow };
}
