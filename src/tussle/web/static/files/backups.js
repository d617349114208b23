// Downloading everything in one file, and restoring it. The page supplies and takes back what only
// the browser stores: the drafts, and the sheets that were dropped into them.

import { fileKeysOf, restoreDrafts, storedDrafts } from "../builder/drafts.js";
import { base, request, toastOnArrival } from "../common/api.js";
import { make } from "../common/dom.js";
import { keepSheet, keptSheets } from "./kept-sheets.js";

/** @import { Restored } from "../types/scenarios.js" */

const NO_ROOM = "This browser has no room for all the drafts. Discard some, and restore it again.";

/** @param {File} file */
async function inBase64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} base64 */
const bytesIn = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

export async function downloadEverything() {
  /** @type {Restored["sheets"]} */
  const sheets = {};
  for (const [key, file] of await keptSheets(fileKeysOf()))
    sheets[key] = { name: file.name, content: await inBase64(file) };
  const reply = await request("/api/v1/backup", { drafts: storedDrafts(), sheets });
  const download = reply.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];
  make("a", { href: URL.createObjectURL(await reply.blob()), download }).click();
}

/**
 * Gives the number of drafts that were new or newer, or null if the browser ran out of room.
 * @param {Restored} restored
 */
async function keepDrafts({ drafts, sheets }) {
  for (const [key, { name, content }] of Object.entries(sheets))
    if (!(await keepSheet(new File([bytesIn(content)], name), key))) return null;
  try {
    return restoreDrafts(drafts);
  } catch (error) {
    if (error instanceof DOMException) return null;
    throw error;
  }
}

/**
 * Keep a restored backup's drafts, and go to the start page, which says what came back.
 * @param {Restored} restored
 */
export async function finishRestoring(restored) {
  const drafts = await keepDrafts(restored);
  /** @type {[number | null, string, string][]} */
  const counts = [
    [restored.fights, "fight", "fights"],
    [restored.parties, "party", "parties"],
    [restored.powers, "described power", "described powers"],
    [drafts, "draft", "drafts"],
  ];
  const added = counts
    .filter(([count]) => count)
    .map(([count, one, several]) => `${count} ${count === 1 ? one : several}`);
  const sentences = [...restored.notes, ...(drafts === null ? [NO_ROOM] : [])];
  if (added.length) sentences.unshift(`Restored ${new Intl.ListFormat("en-GB").format(added)}.`);
  toastOnArrival(sentences.join(" ") || "Everything in that backup is here already.");
  location.href = `${base}/start`;
}
