// First aid and rest. The server keeps the rolls, and works out all that follows from them.

import { api, base, onSubmit, refusalIn } from "../common/api.js";
import { all, fieldsIn, find, findAround, make, on, one, pressing, say } from "../common/dom.js";
import { saveParty } from "./asking.js";

/** @import { Recovery } from "../types/parties.js" */

/** @type {Record<string, object>} */
const ROLL_BUTTONS = { one: { answer: "" }, all: { auto: true }, back: { back: true } };

/** @type {Recovery["rolls"]} */
let rolls = [];
let queue = Promise.resolve(); // requests go one at a time, so that replies are drawn in sequence
let unanswered = 0;

/**
 * @template {string} Selector
 * @param {Selector} selector
 */
const part = (selector) => one(selector, one("#recovery"));
/** @param {string} party */
const pageOf = (party) => `${base}/parties/${encodeURIComponent(party)}`;

/** The GM's choices and the rolls so far, as the fields of a request. */
function care() {
  const { side, rest, into } = fieldsIn(part("form.care"));
  const source = JSON.parse(one("#recovery").dataset.source);
  return {
    ...source,
    side: side?.value,
    rest: rest.value,
    first_aid: find("#recovery input[name=first_aid]")?.checked,
    into: into?.value || null,
    rolls,
  };
}

/**
 * @param {string} heading
 * @param {string} text
 */
export function row(heading, text, className = "") {
  return make("tr", { className }, make("th", {}, heading), make("td", {}, text));
}

/** @param {Omit<Recovery, "rolls">} recovery */
function draw({ log, question, members, warnings }) {
  const [told, roll] = [part(".told"), part("form.roll")];
  told.replaceChildren(...log.map((line) => make("li", {}, line)));
  told.scrollTop = told.scrollHeight;
  part("tbody").replaceChildren(
    ...members.map((each) => row(each.name, each.condition, each.hurt ? "hurt" : "")),
  );
  part("table").hidden = !members.length;
  say(part(".warnings"), warnings.join("\n"));
  roll.hidden = !question && !rolls.length;
  one("label", roll).textContent = question ?? "Every roll has been made.";
  for (const control of all("input, button", roll))
    control.hidden = control.dataset.roll === "back" ? !rolls.length : !question;
  part(".save button").disabled = Boolean(question) || unanswered > 0;
}

/** Ask for a name if the party is new, or link to its page if it is already saved. */
function drawTarget() {
  const { into } = care();
  const { name } = fieldsIn(part("form.save"));
  if (!name) return;
  name.hidden = name.disabled = Boolean(into);
  Object.assign(part(".save a"), { hidden: !into, href: into ? pageOf(into) : "" });
}

/** @param {object} more */
async function ask(more) {
  if (!find("#recovery")) {
    unanswered--;
    return;
  }
  try {
    /** @type {Recovery} */
    const tended = await api("/recoveries", { ...care(), ...more, remember: true }).finally(
      () => unanswered--,
    );
    if (!find("#recovery")) return;
    rolls = tended.rolls;
    say(part("[role=alert]"), "");
    if ("answer" in more) part("form.roll").reset();
    draw(tended);
  } catch (error) {
    const { message } = refusalIn(error);
    if (!find("#recovery")) return;
    if (!Object.keys(more).length) {
      draw({ log: [], question: null, members: [], warnings: [] });
      part("form.roll").hidden = true;
    }
    part(".save button").disabled = true;
    say(part("[role=alert]"), message);
  }
}

/**
 * Queue a request for the result of the choices and rolls so far.
 * `more` may add a typed `answer`, `auto` to roll all the rest, or `back` to undo a roll.
 * @param {object} more
 */
function tend(more = {}) {
  unanswered++;
  drawTarget();
  part(".save button").disabled = true;
  queue = queue.catch(() => {}).then(() => ask(more));
  return queue;
}

/**
 * Make a roll, or take one back. The request lists the rolls that the GM has seen, so that the
 * server can ignore a second click on the same question.
 * @param {object} more
 */
async function roll(more) {
  await tend({ ...more, rolls });
  if (!find("#recovery")) return;
  const { answer } = fieldsIn(part("form.roll"));
  if (answer) (answer.hidden ? part(".save button") : answer).focus();
}

new MutationObserver(() => find("#recovery") && tend()).observe(one("dialog#dialog"), {
  childList: true,
});

on("input", "#recovery .care", () => tend());
onSubmit("#recovery .care", () => {});

onSubmit("#recovery form.roll", (form) => {
  const answer = fieldsIn(form).answer.value.trim();
  if (answer) return roll({ answer });
});

// The second click of a double click may land on whatever button has come under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !findAround("#recovery button", event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  { capture: true },
);

on("click", "#recovery [data-roll]", ({ dataset }) => roll(ROLL_BUTTONS[dataset.roll]));

onSubmit("#recovery form.save", async (form) => {
  const { name } = fieldsIn(form);
  const save = () => saveParty({ ...care(), name: name?.value.trim() });
  const party = await pressing(one("button", form), save);
  if (!party) return;
  one("dialog#dialog").close(); // or it would reopen, as unfinished, when the GM comes back
  location.href = pageOf(party.id);
});
