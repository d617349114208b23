// Files that are chosen, dropped or pasted anywhere on the page. The server reads them.

import { api, goToFight, refusalIn } from "../common/api.js";
import { findAround, isTyping, make, on, one, sideColour } from "../common/dom.js";
import { finishRestoring } from "./backups.js";
import { filesIn } from "./dropped-files.js";
import { keepSheet, keptSheets } from "./kept-sheets.js";

/** @import { Arrival, Imported } from "../types/scenarios.js" */

export const PASTED = "The pasted text"; // what it is called in place of a file

/** @param {File} file */
const isScenario = ({ name }) => /\.toml$/i.test(name);

/** @type {(side: string, index: number) => HTMLElement} */
const dropZone = (side, index) =>
  make("p", { className: sideColour(index), dataset: { side } }, `Add to ${side}`);

/**
 * Only letters and digits, so that a name is found in a text whatever the text's encoding.
 * @param {string} text
 */
const lettersAndDigits = (text) =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^a-z0-9]/g, "");

/**
 * Those of the files that a scenario may be naming as its sheets.
 * @param {File} scenario
 * @param {File[]} files
 */
async function mentionedIn(scenario, files) {
  const text = files.length ? lettersAndDigits(await scenario.text()) : "";
  return files.filter((file) => !isScenario(file) && text.includes(lettersAndDigits(file.name)));
}

/**
 * Have the server read some files. A scenario takes its sheets from among them, or else from the
 * `spare` files of its folders, or else from the `earlier` ones.
 * @param {File[]} files
 * @param {File[]} spare
 * @param {File[] | null} earlier null on a page that keeps no files
 */
async function upload(files, spare, earlier) {
  /** @type {Arrival[]} */
  const arrivals = [];
  const faults = [];
  const fights = [];
  const others = files.filter((file) => !isScenario(file));
  const used = new Set();
  for (const file of [...files.filter(isScenario), ...others]) {
    if (used.has(file.name)) continue;
    const form = new FormData();
    form.append("file", file);
    const atHand = isScenario(file) ? await mentionedIn(file, [...(earlier ?? []), ...spare]) : [];
    // Of two sheets with one name, the server takes the later.
    if (isScenario(file)) for (const sheet of [...atHand, ...others]) form.append("sheets", sheet);
    try {
      /** @type {Imported} */
      const {
        read,
        is_scenario: whole,
        text,
        sheets,
        fight,
        restored,
      } = await api("/imports", form);
      if (restored) await finishRestoring(restored);
      if (fight) fights.push({ id: fight, file: file.name });
      for (const name of sheets) used.add(name);
      if (!read) continue;
      const kept = earlier && !whole && file.name !== PASTED ? await keepSheet(file) : undefined;
      const earlierSheets = sheets.filter((name) => earlier?.some((each) => each.name === name));
      arrivals.push({ ...read, whole, file: file.name, text, kept, earlierSheets });
    } catch (error) {
      faults.push(refusalIn(error).message);
      if (!isScenario(file) || !others.length) continue;
      faults.push("The files that came with it were not read either.");
      for (const { name } of others) used.add(name);
    }
  }
  return { arrivals, faults, fights };
}

/**
 * Hand what the files held to `take`, and what was wrong with any to `complain`.
 * If `sides` gives any, files can be dropped on one of them, and `take` is told which.
 * @param {(found: Arrival[], faults: string[], side?: string) => unknown} take
 * @param {(message: string) => unknown} complain
 * @param {() => string[]} sides
 * @param {() => string[]} [earlier] gives the keys of the kept sheets that a scenario may name
 */
export function acceptFiles(take, complain, sides = () => [], earlier) {
  /**
   * @param {File[]} files
   * @param {string} [side]
   * @param {File[]} spare
   */
  async function read(files, side, spare = []) {
    const kept = earlier ? [...(await keptSheets(earlier())).values()] : null;
    const { arrivals, faults, fights } = await upload(files, spare, kept);
    if (files.length === 1 && fights.length) {
      goToFight(fights[0].id);
      return;
    }
    for (const { file } of fights)
      faults.push(`${file} is a saved fight. A copy is now under Saved fights, on the start page.`);
    if (arrivals.length) await take(arrivals, faults, side);
    if (faults.length) complain(faults.join("\n"));
  }

  /**
   * A folder that comes with a scenario, or that has one in it, only supplies that one's sheets.
   * @param {DataTransfer} transfer
   * @param {string} [side]
   */
  async function readDrop(transfer, side) {
    const { loose, inFolders } = await filesIn(transfer);
    if (loose.some(isScenario)) return read(loose, side, inFolders);
    const scenarios = inFolders.filter(isScenario);
    if (scenarios.length > 1)
      return complain(
        `The folder has ${scenarios.length} scenarios in it. Drop the one that you want, together with the folder of its sheets.`,
      );
    if (scenarios.length) return read([...scenarios, ...loose], side, inFolders);
    const files = [...loose, ...inFolders];
    return files.length ? read(files, side) : complain("The folder has no files in it.");
  }

  /** @param {string} text */
  const readText = (text) => text.trim() && read([new File([text], PASTED)]);
  /**
   * @param {DataTransfer} transfer
   * @param {string} [side]
   */
  const readTransfer = (transfer, side) =>
    transfer.files.length ? readDrop(transfer, side) : readText(transfer.getData("text"));

  const chooser = make("input", { type: "file", multiple: true, hidden: true });
  document.body.append(chooser);
  /** @type {string | undefined} */
  let chosenSide;
  chooser.onchange = () =>
    read([...(chooser.files ?? [])], chosenSide).finally(() => (chooser.value = ""));
  on("click", "[data-choose-files]", ({ dataset }) => {
    chosenSide = dataset.chooseFiles || undefined;
    chooser.click();
  });

  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData;
    if (!pasted) return;
    // At the table the focus rests in a one-line box, so long text pasted there is a stat block.
    const isBlock =
      findAround(".turn", event.target) && /\n|.{80}/.test(pasted.getData("text").trim());
    if (isTyping() && !pasted.files.length && !isBlock) return;
    event.preventDefault();
    readTransfer(pasted);
  });

  const overlay = one("#drop");
  const anywhere = one(":scope > *", overlay);
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (overlay.hidden)
      overlay.replaceChildren(...(sides().length ? sides().map(dropZone) : [anywhere]));
    overlay.hidden = false;
    for (const zone of overlay.children) zone.classList.toggle("under", zone === event.target);
  });
  document.addEventListener("dragleave", (event) => (overlay.hidden ||= !event.relatedTarget));
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    overlay.hidden = true;
    readTransfer(event.dataTransfer, findAround("[data-side]", event.target)?.dataset.side);
  });
  return readText;
}
