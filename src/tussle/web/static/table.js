// The table's page: buttons that stand for moves, the map, and what follows a redrawing.

import { pickTarget } from "./actions.js";
import { toast } from "./api.js";
import "./deciding.js";
import "./dialogs.js";
import "./dice.js";
import { all, on, one } from "./dom.js";
import { focusTurn } from "./keys.js";
import { send, table } from "./live.js";
import "./log.js";
import { panAndZoom } from "./map.js";
import "./rules.js";

const DOUBLE_TAP = 350; // milliseconds
let settling;

/** The second half of a double click may land on the next question's button. */
const isEcho = (event) => event.detail > 1 || "tapped" in table.dataset;

// Not every phone counts taps. This runs after the handlers of the tap itself.
addEventListener("click", ({ pointerType, target }) => {
  if (pointerType !== "touch" || !target.closest(".ask button, [data-move]")) return;
  table.dataset.tapped = "";
  clearTimeout(settling);
  settling = setTimeout(() => delete table.dataset.tapped, DOUBLE_TAP);
});

on("click", "[data-move]", async (button, event) => {
  event.preventDefault();
  if (isEcho(event) && !("repeats" in button.dataset)) return;
  const dialog = "closes" in button.dataset && button.closest("dialog");
  if ((await send(JSON.parse(button.dataset.move))) && dialog) dialog.close();
});

on("submit", "#dice, #choice, #command", (form, event) => event.preventDefault());

const map = one(".stage") && panAndZoom(one(".stage"));

on("click", ".map [data-action]", (hex, event) => {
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
  return pickTarget(element.closest("[data-fighter]").dataset.fighter);
});

const cards = one(".fighters");
const overflows = (element) => element.scrollHeight > element.clientHeight;

/** Sooner than scroll, each card keeps its conditions to one line until it is opened. */
function fitCards() {
  cards.classList.remove("tight");
  cards.classList.toggle("tight", overflows(cards));
}

addEventListener("resize", fitCards);

/** Only where the cards scroll by themselves: on a phone this would pull the page away. */
function showAwaited() {
  if (overflows(cards)) one(".card.awaited")?.scrollIntoView({ block: "nearest" });
}

table.addEventListener("redrawn", ({ detail: { changed, focused } }) => {
  if (changed.has("map")) map.apply();
  if (changed.has("fighters")) fitCards();
  if (changed.has("question")) showAwaited();
  if (one("dialog[open]")) return;
  if (changed.has("question")) return focusTurn();
  if (document.activeElement !== document.body) return;
  const same = document.getElementById(focused);
  if (same) same.focus();
  else focusTurn();
});

fitCards();
showAwaited();
focusTurn();
