// The forms for the GM's commands: modifiers, edits, damage, rulings and seats.

import { onSubmit, startFight, toast } from "../common/api.js";
import { all, around, fieldsIn, on, one, required } from "../common/dom.js";
import { send } from "./live.js";
import "./newcomers.js";

/**
 * If another move is still on its way, the form stays open with what was typed.
 * @param {object} move
 */
async function sendAndClose(move) {
  if (await send(move)) one("dialog#dialog").close();
}

onSubmit("form#modifier", async (form) => {
  const given = new FormData(form);
  const { amount, label, who, scope } = Object.fromEntries(given);
  const kinds = given.getAll("kinds");
  const modifier = { amount: Number(amount), label, who: who || null, kinds };
  await sendAndClose({
    do: scope === "scene" ? "scene" : "mod",
    ...modifier,
    all_along: given.has("all_along"),
  });
});

on("change", "input[data-ruling], select[data-ruling]", async (field) => {
  let accepted = false;
  try {
    accepted = await send({ do: "ruling", rulings: { [field.dataset.ruling]: field.value } });
  } finally {
    if (!accepted) field.value = field.dataset.was ?? "";
  }
});

onSubmit("form#edits", async (form) => {
  const changed = all("input[data-key], select[data-key]", form).filter(
    (each) => each.value !== each.dataset.was,
  );
  const edits = changed.map((each) => [each.dataset.key, each.value]);
  const { stat, value } = fieldsIn(form);
  if (stat.value) edits.push([stat.value, value.value]);
  if (!edits.length) return one("dialog#dialog").close();
  await sendAndClose({ do: "edit", who: form.dataset.who, values: Object.fromEntries(edits) });
});

onSubmit("form#damage", async (form, verb) => {
  const given = new FormData(form);
  const move = { do: verb, who: given.getAll("who"), amount: given.get("amount") };
  if (!move.who.length) return toast("Tick at least one fighter.");
  const chosen = all("select", form).filter(({ value }) => value);
  const how = Object.fromEntries(chosen.map(({ name, value }) => [name, value]));
  await sendAndClose(move.do === "heal" ? move : { ...move, how });
});

// Only some conditions have an amount, and a modifier is not lifted here.
on("input", "#condition select[name=what]", (select) => {
  const form = around("form", select);
  const { title, liftedBy } = one("option:checked", select).dataset;
  const { amount } = fieldsIn(form);
  const label = around("label", amount);
  amount.disabled = label.hidden = !title;
  one("span", label).textContent = title;
  one("button[value=lift]", form).hidden = !liftedBy;
});

onSubmit("form#condition", async (form, verb) => {
  const given = new FormData(form);
  const who = given.getAll("who");
  if (!who.length) return toast("Tick at least one fighter.");
  const { key, liftedBy } = one("[name=what] option:checked", form).dataset;
  if (verb === "lift") return sendAndClose({ do: "edit", who, values: { [key]: liftedBy } });
  const [amount, time, unit] = ["amount", "seconds", "unit"].map((name) => Number(given.get(name)));
  await sendAndClose({ do: "impose", who, what: given.get("what"), amount, seconds: time * unit });
});

on("click", "[data-tick-all]", (button) => {
  const boxes = all("input", required(button.parentElement, "the boxes to tick"));
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
});

on("click", "[data-again]", ({ dataset }) => startFight({ again: dataset.again }));

on("click", "input[data-copy]", (input) => {
  input.select();
  // The clipboard's newer interface is withheld from pages on plain HTTP.
  if (document.execCommand("copy")) toast("The link is copied.");
});
