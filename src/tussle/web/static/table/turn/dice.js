// Typing in a roll, face by face or as a total.

import { onSubmit } from "../../common/api.js";
import { all, around, button, fieldsIn, on, one } from "../../common/dom.js";
import { send } from "../live.js";

/** @param {HTMLInputElement} die */
function advanceFrom(die) {
  const dice = all("input.die");
  (dice[dice.indexOf(die) + 1] ?? one("#dice .primary")).focus();
}

on("focusin", "#dice input", (input) => input.select());

on("input", "input.die", (die) => {
  const form = around("form", die);
  const digits = die.value.replace(/\D/g, "");
  const sides = Number(die.dataset.sides);
  const face = sides === 10 && digits === "0" ? 10 : Number(digits); // as a d10 is marked
  const separated = /[\s,.+]$/.test(die.value);
  if (separated) form.dataset.apart = "yes";
  die.ariaInvalid = String(face > sides);
  die.value = face >= 1 && face <= sides ? String(face) : "";
  const { total } = fieldsIn(form);
  if (total) total.value = "";
  // On a d12, a 1 may yet become 10, 11 or 12.
  if (die.value && (separated || face * 10 > sides)) advanceFrom(die);
});

on("input", "#dice [name=total]", () => {
  for (const die of all("input.die")) die.value = "";
});

on("input", "#dice input", () => (one("#which").hidden = true));

/**
 * Two faces typed with nothing between them may be a total: 12 at 2d6.
 * @param {HTMLFormElement} form
 * @param {HTMLInputElement[]} dice
 */
function mayBeATotal(form, dice) {
  const most = dice.reduce((sum, die) => sum + Number(die.dataset.sides), 0);
  return dice.length === 2 && !form.dataset.apart && Number(dice[0].value + dice[1].value) <= most;
}

/** @param {number[]} faces */
function askWhich(faces) {
  /** @type {(words: string, answer: string | number[]) => HTMLElement} */
  const choice = (words, answer) =>
    button(words, () => send({ do: "answer", answer }), { className: "" });
  const which = one("#which");
  const digits = faces.join("");
  which.replaceChildren(
    "Did you mean",
    choice(`A total of ${digits}`, digits),
    choice(faces.join(" and "), faces),
  );
  which.hidden = false;
  which.focus();
}

onSubmit("form#dice", (form) => {
  const total = fieldsIn(form).total?.value.trim();
  if (total) return send({ do: "answer", answer: total });
  const dice = all("input.die");
  const blank = dice.find((die) => !die.value);
  if (blank || !dice.length) return (blank ?? fieldsIn(form).total).focus();
  const faces = dice.map((die) => Number(die.value));
  return mayBeATotal(form, dice) ? askWhich(faces) : send({ do: "answer", answer: faces });
});
