// Typing the answer to a decision. Nothing is sent before Enter: "1" may be the start of "12".

import { onSubmit } from "../../common/api.js";
import { all, fieldsIn, on } from "../../common/dom.js";
import { send } from "../live.js";

/**
 * The option that is typed in full, or else the only one that starts with the text.
 * @param {string} text
 */
function meant(text) {
  /** @param {HTMLElement} option */
  const spellings = (option) =>
    [option.dataset.text, option.dataset.title].map((each) => each.trim().toLowerCase());
  const exact = all(".option").find((option) => spellings(option).includes(text));
  if (exact || !text || Number.isFinite(Number(text))) return exact;
  const begun = all(".option").filter((option) =>
    spellings(option).some((each) => each.startsWith(text)),
  );
  return begun.length === 1 ? begun[0] : undefined;
}

/** @param {HTMLFormElement} form */
const typed = (form) => fieldsIn(form).answer.value.trim().toLowerCase();

on("input", "form#choice", (form) => {
  const picked = meant(typed(form));
  for (const option of all(".option")) option.classList.toggle("meant", option === picked);
});

onSubmit("form#choice", (form) => {
  const answer = meant(typed(form))?.dataset.text ?? typed(form);
  if (answer) return send({ do: "answer", answer });
});
