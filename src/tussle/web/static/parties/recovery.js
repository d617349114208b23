// First aid and rest. The page keeps the rolls, and the server works out all that follows.

import { api, base, Refusal } from "../api.js";
import { make, on, one } from "../dom.js";

let rolls = [];
let asked = 0;

const part = (selector) => one(`#recovery ${selector}`);

function care() {
  const { side, rest, first_aid } = part(".care").elements;
  const source = JSON.parse(one("#recovery").dataset.source);
  return { ...source, side: side?.value, rest: rest.value, first_aid: first_aid?.checked, rolls };
}

export function complain(box, message) {
  Object.assign(box, { textContent: message, hidden: !message });
}

export function row(heading, text, className = "") {
  return make("tr", { className }, make("th", {}, heading), make("td", {}, text));
}

function draw({ log, question, members }) {
  const [told, roll] = [part(".told"), part(".roll")];
  told.replaceChildren(...log.map((line) => make("li", {}, line)));
  told.scrollTop = told.scrollHeight;
  part("tbody").replaceChildren(...members.map((each) => row(each.name, each.condition, each.hurt ? "hurt" : "")));
  roll.hidden = !question && !rolls.length;
  one("label", roll).textContent = question ?? "Every roll has been made.";
  for (const control of roll.elements) control.hidden = control.dataset.roll === "back" ? !rolls.length : !question;
  roll.elements.answer.value = "";
  part(".save button").disabled = Boolean(question);
}

/** Ask what comes of the choices and rolls so far, and of one more `answer` or of `auto`. */
async function tend(more = {}) {
  const number = ++asked;
  part(".save button").disabled = true;
  try {
    const tended = await api("/recoveries", { ...care(), ...more });
    if (number !== asked) return;
    rolls = tended.rolls;
    complain(part("[role=alert]"), "");
    draw(tended);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (number !== asked) return;
    if (!("answer" in more)) draw({ log: [], members: [] });
    part(".save button").disabled = true;
    complain(part("[role=alert]"), error.message);
  }
}

function afresh() {
  rolls = [];
  return tend();
}

async function roll(more) {
  await tend(more);
  const { answer } = part(".roll").elements;
  (answer.hidden ? part(".save button") : answer).focus();
}

new MutationObserver(() => one("#recovery") && afresh()).observe(one("#dialog"), { childList: true });

on("input", "#recovery .care", afresh);
on("submit", "#recovery .care", (form, event) => event.preventDefault());

on("submit", "#recovery .roll", (form, event) => {
  event.preventDefault();
  return roll({ answer: form.elements.answer.value });
});

on("click", "#recovery [data-roll]", ({ dataset }) => {
  if (dataset.roll === "back") rolls = rolls.slice(0, -1);
  return roll({ one: { answer: "" }, all: { auto: true } }[dataset.roll]);
});

on("submit", "#recovery .save", async (form, event) => {
  event.preventDefault();
  const name = form.elements.name?.value.trim();
  const save = (replace) => api("/parties", { ...care(), name, replace });
  one("button", form).disabled = true;
  try {
    const party = await save(name === form.dataset.continues).catch((error) => {
      if (error.place?.[0] !== "replace") throw error;
      return confirm(`${error.message} Replace it?`) ? save(true) : null;
    });
    if (party) location.href = `${base}/parties/${encodeURIComponent(party.id)}`;
    else one("button", form).disabled = false;
  } catch (error) {
    one("button", form).disabled = false;
    throw error;
  }
});
