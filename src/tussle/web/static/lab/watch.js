// Playing a simulated fight back. The server draws each turn as it is wanted.

import { panAndZoom } from "../board/map.js";
import { goToFight, htmlFrom, jsonFrom } from "../common/api.js";
import { all, findAround, on, one, pressing } from "../common/dom.js";

const { path, number } = one("#watch").dataset;
const map = panAndZoom(one(".stage"));
const scrubber = one("input#scrubber");
const turns = all("[data-turn]");

/**
 * Set while a turn is being fetched.
 * @type {Promise<void> | null}
 */
let drawing = null;
/**
 * Set while the fight is being played back.
 * @type {number | undefined}
 */
let timer;

const position = () => scrubber.valueAsNumber;
/** @param {number | string} at */
const turnPath = (at) => `${path}/${at}?number=${number}`;

/** One turn is fetched at a time, so that a quick drag skips those in between. */
async function catchUp() {
  while (one("#watch").dataset.shown !== scrubber.value) {
    const at = scrubber.value;
    const parts = await htmlFrom(turnPath(at));
    for (const id of ["#board", "#cast", "#rolls"])
      one(id).replaceChildren(...one(id, parts).childNodes);
    one("#watch").dataset.shown = at;
    map.apply();
  }
}

/** @param {number} at */
function goTo(at) {
  scrubber.value = String(at);
  const turn = turns[position()];
  for (const each of all("[data-turn][aria-current]"))
    Object.assign(each, { ariaCurrent: null, tabIndex: -1 });
  Object.assign(turn, { ariaCurrent: "step", tabIndex: 0 });
  const list = one(".turns");
  list.scrollTop = turn.offsetTop - list.clientHeight / 2;
  one("#now").textContent = turn.textContent;
  const count = `turn ${position()} of ${turns.length - 1}`;
  one("#clock").textContent = scrubber.ariaValueText = [turn.dataset.clock, count]
    .filter(Boolean)
    .join(", ");
  one("button#take-over").disabled = "over" in turn.dataset;
  drawing ??= catchUp().finally(() => (drawing = null));
  return drawing;
}

function pause() {
  clearTimeout(timer);
  timer = undefined;
  one("#play").ariaPressed = "false";
}

function play() {
  one("#play").ariaPressed = "true";
  timer = setTimeout(
    () => {
      goTo(position() + 1).catch(pause);
      (position() < turns.length - 1 ? play : pause)();
    },
    Number(one("select#turn-delay").value),
  );
}

function playOrPause() {
  if (timer) return pause();
  if (position() === turns.length - 1) goTo(0);
  play();
}

/** @param {number} at */
function jump(at) {
  pause();
  return goTo(at);
}

on("input", "#scrubber", () => jump(position()));
on("click", "[data-turn]", ({ dataset }) => jump(Number(dataset.turn)));
on("click", "[data-step]", ({ dataset }) => jump(position() + Number(dataset.step)));
on("click", "#play", playOrPause);
on("keydown", "body", (_, event) => {
  if (event.altKey || findAround("dialog, select, input[type=number]", event.target)) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step && (event.key !== " " || findAround("button, a", event.target))) return;
  event.preventDefault();
  return step ? jump(position() + step) : playOrPause();
});

on("click", "button#take-over", async (button) => {
  pause();
  goToFight((await pressing(button, () => jsonFrom(turnPath(position()), {}))).id);
});

addEventListener("pageshow", () => goTo(position()));
goTo(0);
