// Keeps the page in step with the fight. The server draws it; changed regions are swapped in.

import {
  api,
  base,
  hideToast,
  htmlFrom,
  jsonFrom,
  Refusal,
  refusalIn,
  request,
} from "../common/api.js";
import { all, inFocus, one } from "../common/dom.js";

export const table = one("#table");
export const path = table.dataset.path;

// All in milliseconds.
const PULSE = 350; // between two checks for a change
const SLOW = 1500; // after this the page says that it is waiting
const PATIENCE = 6000; // for the reply to a move or a check
const PATIENCE_FOR_A_PAGE = 15_000;
const TRIES = 3;

const drawn = new Map(all("[data-region]").map((each) => [each.dataset.region, each.innerHTML]));
let shown = Number(table.dataset.revision);
let moving = false;
let refreshing = Promise.resolve();

/** A mark that changes from one question to the next. */
export const moment = () => one("[data-moment]").dataset.moment;

/** @param {number} delay */
const pause = (delay) => new Promise((resolve) => setTimeout(resolve, delay));

/**
 * @param {string} address
 * @param {object} [body]
 */
export async function fetchPage(address, body) {
  const patience = body ? undefined : PATIENCE_FOR_A_PAGE;
  return htmlFrom(address, body, undefined, patience);
}

/**
 * Make a move, and say whether it was made. The request names the revision on show, so that the
 * server can refuse a move that was chosen from an outdated page.
 * @param {object} move
 */
export async function send(move) {
  if (moving) return false;
  moving = true;
  hideToast(); // the last refusal would seem to be about this move
  table.ariaBusy = "true";
  const warning = setTimeout(() => (one("#slow").hidden = false), SLOW);
  try {
    await refresh(await deliver({ ...move, revision: shown }));
    return true;
  } catch (refusal) {
    if (refusal instanceof Refusal && refusal.status === 409) await refresh();
    throw refusal;
  } finally {
    clearTimeout(warning);
    one("#slow").hidden = true;
    moving = false;
    table.ariaBusy = "false";
  }
}

/**
 * Send a move, and retry if no reply comes. It cannot be made twice: once it has been made, the
 * revision that it names is out of date.
 * @param {object} move
 * @returns {Promise<number>} the new revision
 */
async function deliver(move) {
  for (let tries = 1; ; tries++) {
    try {
      return (await api(`${path}/moves`, move, "POST", PATIENCE)).revision;
    } catch (error) {
      const refusal = refusalIn(error);
      if (refusal.status === 409 && tries > 1) {
        throw new Refusal(409, {
          detail: "The reply was lost on the way. This is how the fight stands now.",
        });
      }
      if (![0, 503].includes(refusal.status) || tries === TRIES) throw refusal;
      await pause(PULSE);
    }
  }
}

/**
 * Draw the fight with its actions against this target, until the next question. The target is kept
 * in the page's address, so that it outlasts a reload.
 * @param {string} target
 */
export function redrawFor(target) {
  history.replaceState(null, "", `?${new URLSearchParams({ target, moment: moment() })}`);
  return refresh();
}

/**
 * Queue a redrawing of the fight. It is skipped if `revision` is already on show by then.
 * @param {number} [revision]
 */
function refresh(revision) {
  async function redraw() {
    if (revision !== shown) swap(await fetchPage(table.dataset.page ?? path + location.search));
  }
  refreshing = refreshing.then(redraw, redraw);
  return refreshing;
}

/**
 * Put in the regions of a fresh page that differ from those on show.
 * @param {Document} page
 */
function swap(page) {
  const focused = inFocus().id;
  const changed = new Set();
  for (const fresh of all("[data-region]", page)) {
    const name = fresh.dataset.region;
    if (drawn.get(name) === fresh.innerHTML) continue;
    drawn.set(name, fresh.innerHTML);
    changed.add(name);
    replaceKeepingFolds(one(`[data-region="${name}"]`), fresh);
  }
  shown = Number(one("#table", page).dataset.revision);
  table.dataset.revision = String(shown);
  table.dispatchEvent(new CustomEvent("redrawn", { detail: { changed, focused } }));
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function replaceKeepingFolds(old, fresh) {
  for (const fold of all("details[id]:not(#refused, #rest)", fresh)) {
    const before = document.getElementById(fold.id);
    if (before instanceof HTMLDetailsElement) fold.open = before.open;
  }
  old.replaceChildren(...fresh.childNodes);
}

/**
 * Say that the server is out of reach, or that the fight is gone. The page keeps asking either
 * way, since the GM may bring a removed fight back.
 * @param {Refusal | null} refusal
 */
function showConnection(refusal) {
  const gone = refusal !== null && refusal.status >= 400 && refusal.status < 500;
  one("#offline").hidden = !refusal || gone;
  one("#gone").hidden = !gone;
  if (gone && one("#gone").textContent !== refusal.message)
    one("#gone").textContent = refusal.message;
  table.inert = gone;
}

/** @param {string} page */
async function goToTheNextFight(page) {
  await request(page); // if that fight is gone, fail here, where the page can still recover
  location.replace(base + page);
  await pause(PATIENCE_FOR_A_PAGE);
}

async function follow() {
  let refusal = null;
  try {
    if (document.hidden) return;
    const pulse = table.dataset.pulse ?? `${path}/pulse`;
    const { revision, moved } = await jsonFrom(pulse, undefined, "GET", PATIENCE);
    if (moved) return await goToTheNextFight(moved);
    showConnection(null);
    if (!moving) await refresh(revision);
  } catch (error) {
    refusal = refusalIn(error);
    showConnection(refusal);
  } finally {
    setTimeout(follow, refusal ? 3 * PULSE : PULSE);
  }
}

setTimeout(follow, PULSE);
