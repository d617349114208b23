// The table's page: buttons that stand for moves, the map, and what follows a redrawing.

import { toast } from "../common/api.js";
import { pickTarget } from "./turn/actions.js";
import { aimAt, isAiming } from "./turn/aiming.js";
import "./cards.js";
import "./turn/deciding.js";
import "./dialogs.js";
import "./turn/dice.js";
import { all, around, find, findAround, inFocus, on, one } from "../common/dom.js";
import { focusTurn } from "./keys.js";
import { moment, send, table } from "./live.js";
import "./log.js";
import { panAndZoom } from "../board/map.js";
import "../rules/rules.js";
import { enterAgain, enteredIn, keptBetweenVisits } from "../common/unsent.js";

const DOUBLE_TAP = 350; // milliseconds
/** @type {number | undefined} */
let tapTimer;

/**
 * Whether this is the second half of a double click, which may land on the next question's button.
 * @param {MouseEvent} event
 */
const isSecondClick = (event) => event.detail > 1 || "tapped" in table.dataset;

// Some phones do not count taps in `detail`, so each tap is noted here, after its own handlers.
addEventListener("click", ({ pointerType, target }) => {
  if (pointerType !== "touch" || !findAround(".ask button, [data-move]", target)) return;
  table.dataset.tapped = "";
  clearTimeout(tapTimer);
  tapTimer = setTimeout(() => delete table.dataset.tapped, DOUBLE_TAP);
});

on("click", "[data-move]", async (button, event) => {
  event.preventDefault();
  if (isSecondClick(event) && !("repeats" in button.dataset)) return;
  const dialog = "closes" in button.dataset && button.closest("dialog");
  if ((await send(JSON.parse(button.dataset.move))) && dialog) dialog.close();
});

const map = find(".stage") && panAndZoom(one(".stage"));

on("click", ".map", (_, event) => map && isAiming() && aimAt(map.cellAt(event)));

on("click", ".map [data-action]", (hex, event) => {
  if (isAiming()) return;
  // A finger has no hover and is easily misplaced, so its first tap only asks.
  if (event.pointerType === "touch" && !hex.matches(".chosen")) {
    for (const other of all(".map .move.chosen")) other.classList.remove("chosen");
    hex.classList.add("chosen");
    return toast(`Tap again to ${hex.dataset.action}.`);
  }
  if (event.pointerType === "touch" || event.detail < 2) {
    return send({ do: "play", action: hex.dataset.action });
  }
});

on("click", ":is(.map, .targets) [data-fighter], .card h2", (element) => {
  if (!isAiming()) return pickTarget(around("[data-fighter]", element).dataset.fighter);
});

table.addEventListener("redrawn", ({ detail: { changed, focused } }) => {
  if (changed.has("map")) map?.apply();
  if (find("dialog[open]")) return;
  if (changed.has("question")) return focusTurn();
  if (inFocus() !== document.body) return;
  const same = document.getElementById(focused);
  if (same) same.focus();
  else focusTurn();
});

const unsent = keptBetweenVisits("turn", () => {
  const entered = enteredIn(one(".turn"));
  return entered && { entered, moment: moment() };
});
if (unsent?.moment === moment()) enterAgain(one(".turn"), unsent.entered);

focusTurn();
