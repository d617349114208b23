// Reading back through the log. Earlier turns, once fetched, stay as play goes on.

import { all, on, one } from "./dom.js";
import { fetchPage, path, table } from "./live.js";

const startOf = (list) => Number(one("[data-before]", list)?.dataset.before ?? 0);
let extended = null; // the list that reaches further back than the server's page does

on("click", "[data-before]", async (button) => {
  const page = await fetchPage(`${path}/earlier?before=${button.dataset.before}`);
  if (!button.isConnected) return;
  const items = all("ol > li", page);
  extended = button.closest("ol");
  button.parentElement.replaceWith(...items);
  one("summary", items[0])?.focus();
});

table.addEventListener("redrawn", ({ detail: { changed } }) => {
  if (!extended || !changed.has("log")) return;
  const fresh = one(".log ol");
  const start = startOf(fresh);
  const joins = startOf(extended) < start && start <= Number(extended.children[0].dataset.step);
  if (joins) {
    const older = [...extended.children].filter(({ dataset }) => !(Number(dataset.step) >= start));
    fresh.lastElementChild.replaceWith(...older);
  }
  extended = joins ? fresh : null;
});
