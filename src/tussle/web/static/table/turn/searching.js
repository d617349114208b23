// Finding an action by typing. Words that spell an action in full come before any loose match.

import { onSubmit } from "../../common/api.js";
import { all, find, on, one } from "../../common/dom.js";
import { fetchPage, path, send, table } from "../live.js";
import { previewArea } from "./aiming.js";

const PAUSE = 150; // milliseconds of quiet before the server is asked what the words spell
const UNFINISHED = / (and|at|for|on|to|with)$/i; // the rules would read past such a last word

/**
 * Whether the fold of other actions was open before a search opened it.
 * @type {boolean | null}
 */
let wasOpen = null;
/**
 * The last words that the server was asked about, and the row that it makes of them.
 * @type {{words: string, row: Promise<HTMLElement | null>} | null}
 */
let asked = null;
/** @type {number | undefined} */
let timer;

const typed = () => find("#command input")?.value.trim().replace(/\s+/g, " ") ?? "";

/**
 * Typed words as the list would spell them, in lower case.
 * @param {string} text
 */
const asListed = (text) => text.toLowerCase().replace(/^cast\b/, "use");

/** @param {HTMLElement} button */
export function foldVariants(button) {
  button.ariaExpanded = "false";
  find(":scope > .variants", button.parentElement ?? button)?.remove();
}

/**
 * The typed words. A number stays with the word before it where the two can name a fighter, so
 * that "thug 3" does not find three shots at Thug 1.
 * @param {string} text
 * @returns {string[][]} phrases, each of one word or two
 */
function phrasesIn(text) {
  const names = all(".card").map((card) => card.dataset.fighter.toLowerCase().split(" "));
  /** @type {string[][]} */
  const phrases = [];
  for (const word of asListed(text).split(" ")) {
    const last = phrases.at(-1);
    const numbers = (/** @type {string[]} */ name) =>
      /^\d+$/.test(name.at(-1) ?? "") && name.at(-2)?.startsWith(last?.[0] ?? " ");
    if (last?.length === 1 && /^\d+$/.test(word) && names.some(numbers)) last.push(word);
    else phrases.push([word]);
  }
  return phrases;
}

/**
 * @param {HTMLElement} row
 * @param {string[][]} phrases
 */
function fits(row, phrases) {
  const words = row.dataset.text.toLowerCase().split(" ");
  return phrases.every(([start, number]) =>
    words.some((word, at) => word.startsWith(start) && (!number || words[at + 1] === number)),
  );
}

/** @param {HTMLElement | null | undefined} row the one that Enter would play */
function highlight(row) {
  for (const other of all("#actions .first")) other.classList.remove("first");
  row?.classList.add("first");
  previewArea();
}

/** Show only the actions that match what is typed, whoever their target is. */
export function narrow() {
  const text = typed();
  const phrases = phrasesIn(text);
  find("#spelled")?.replaceChildren();
  for (const open of all("#actions .expand[aria-expanded=true]")) foldVariants(open);
  for (const row of all("#actions .action")) {
    row.hidden = text ? !fits(row, phrases) : row.matches(".elsewhere");
  }
  const rest = find("details#rest") ?? { open: false };
  if (text) [wasOpen, rest.open] = [wasOpen ?? rest.open, true];
  else [wasOpen, rest.open] = [null, wasOpen ?? rest.open];

  const rows = text ? all("#actions .action:not([hidden])") : [];
  const onTarget = rows.filter((row) => !row.matches(".elsewhere"));
  const begun = onTarget.find((row) => row.dataset.text.toLowerCase().startsWith(asListed(text)));
  highlight(begun ?? onTarget[0] ?? rows[0]);
  clearTimeout(timer);
  if (text) timer = setTimeout(showSpelled, PAUSE);
}

/** Show what the typed words spell, and return its row, or null if they spell nothing. */
async function showSpelled() {
  const words = typed();
  if (!words || UNFINISHED.test(words)) return null;
  if (asked?.words !== words) {
    const page = fetchPage(`${path}/spelled?${new URLSearchParams({ words })}`);
    page.catch(() => (asked = null));
    asked = { words, row: page.then((fetched) => find("li", fetched)) };
  }
  const question = asked;
  const row = await question.row;
  if (!row || asked !== question || typed() !== words) return row;
  const listed = all("#actions .action:not([hidden])").find(
    ({ dataset }) => dataset.text === row.dataset.text,
  );
  if (!listed) one("#spelled").replaceChildren(row);
  highlight(listed ?? row);
  return row;
}

on("input", "#command input", narrow);

onSubmit("form#command", async () => {
  const [words, revision] = [typed(), table.dataset.revision];
  const loose = find("#actions .first");
  const row = (await showSpelled()) ?? loose;
  if (!words || table.dataset.revision !== revision) return;
  await send({ do: "play", action: row?.dataset.text ?? words });
});

table.addEventListener("redrawn", ({ detail: { changed } }) => {
  if (!changed.has("choices") && !changed.has("question")) return;
  [wasOpen, asked] = [null, null];
  narrow();
});
