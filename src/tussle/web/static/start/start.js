// The start page: drafts, saved fights and examples, and files that are dropped on it.

import { discardDraft, fileKeysOf, keptDrafts, titleOf, USUAL_SIDES } from "../builder/drafts.js";
import { api, base, fightPath, startFight } from "../common/api.js";
import { all, around, copyOf, find, findAround, on, one, say } from "../common/dom.js";
import { downloadEverything } from "../files/backups.js";
import { acceptFiles } from "../files/uploads.js";

/** @import { Arrival, Scenario } from "../types/scenarios.js" */

const FIRST_SHOWN = 6;

let showingAll = false;

/**
 * The text without accents or capitals, for searching.
 * @param {string} text
 */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
/** @param {HTMLElement} element */
const routeOf = (element) => fightPath(around("[data-fight]", element).dataset.fight);
/** @param {Scenario} scenario */
const entriesOf = (scenario) => Object.values(scenario).flat();

function listDrafts() {
  const tiles = keptDrafts().map(({ id, scenario, names, edited }) => {
    const tile = copyOf(one("#drafts template"));
    const title = titleOf(scenario);
    const when = new Date(edited).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    Object.assign(one("a", tile), { href: `${base}/build?draft=${id}`, textContent: title });
    one("p", tile).textContent =
      `${names.slice(0, 4).join(", ")}${names[4] ? ` and ${names.length - 4} more` : ""} · ${when}`;
    const onclick = () => {
      if (!confirm(`Discard the draft “${title}” for good?`)) return;
      discardDraft(id);
      listDrafts();
    };
    Object.assign(one("button", tile), { ariaLabel: `Discard ${title}`, onclick });
    return tile;
  });
  one("#drafts ul").replaceChildren(...tiles);
  one("#drafts").hidden = !tiles.length;
}

/**
 * Whether a saved fight has all the words. A number must be whole, and must be in the title or else
 * follow the word that it was typed after, so "Session 2" finds neither Session 12 nor Goblin 2.
 * @param {HTMLElement} tile
 * @param {string[]} words
 */
function isFound(tile, words) {
  const title = fold(tile.dataset.title ?? "");
  const text = fold([title, tile.dataset.words, one("p", tile).textContent].join(" "));
  return words.every((word, at) => {
    if (!/^\d+$/.test(word)) return text.includes(word);
    const number = new RegExp(`(?<!\\d)0*${Number(word)}(?!\\d)`);
    if (!at || number.test(title)) return number.test(text);
    const following = text.split(words[at - 1]).slice(1);
    return following.some((rest) => number.test(rest.match(/^\S*\s+\S+/)?.[0] ?? ""));
  });
}

function listFights() {
  if (!find("#saved")) return;
  const words = fold(one("#saved input").value).split(/\s+/).filter(Boolean);
  const found = all(".saved").filter((tile) => isFound(tile, words));
  const shown = new Set(words.length || showingAll ? found : found.slice(0, FIRST_SHOWN));
  for (const tile of all(".saved")) tile.hidden = !shown.has(tile);
  const older = found.length - shown.size;
  say(one("#older"), older ? `Show ${older} older` : "");
  one("#saved [role=status]").textContent = found.length ? "" : "No saved fight has those words.";
}

on("input", "#saved input", listFights);
on("click", "#older", () => {
  showingAll = true;
  listFights();
});
on("click", "[data-example]", ({ dataset }) => startFight({ example: dataset.example }));
on("click", "#back-up", downloadEverything);
on("click", "[data-kept]", ({ dataset }) => startFight({ kept: dataset.kept }));
on("click", "html", (_, { target }) => {
  for (const menu of all("details.menu[open]"))
    menu.open = menu === findAround("details.menu", target);
});

on("click", "[data-discard]", async (button) => {
  const { title } = around(".saved", button).dataset;
  if (!confirm(`Remove “${title}”? You can bring it back from “Kept copies”.`)) return;
  await api(routeOf(button), undefined, "DELETE");
  location.reload();
});

on("click", "[data-rename]", (button) => {
  const form = one("#renaming form");
  const title = one("input[name=title]", form);
  title.value = around(".saved", button).dataset.title;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await api(routeOf(button), { title: title.value }, "PATCH");
    location.reload();
  };
  one("dialog#renaming").showModal();
  title.select();
});

/**
 * Start a whole scenario at once. Anything incomplete, or with notes, goes to the builder first.
 * @param {Arrival[]} found
 * @param {string[]} faults
 * @param {string} [side]
 */
function take(found, faults, side) {
  const [{ scenario, sides = {}, whole }] = found;
  const noted = entriesOf(scenario).some(
    (entry) => entry?.notes?.length || entry?.left_out?.length,
  );
  const ready = found.length === 1 && whole && Object.keys(sides).length > 1;
  if (ready && !noted && !faults.length) return startFight({ scenario });
  sessionStorage.imported = JSON.stringify({ found, faults, side });
  location.href = `${base}/build`;
}

acceptFiles(
  take,
  (message) => say(one("#fault"), message),
  () => USUAL_SIDES,
  () => fileKeysOf(keptDrafts().slice(0, 1)),
);

addEventListener("storage", listDrafts);
addEventListener("pageshow", listDrafts);
listDrafts();
listFights();
if (find("#may-be-cleared")) one("#may-be-cleared").hidden = await navigator.storage.persisted();
