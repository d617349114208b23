// The control for each kind of value in a JSON Schema. A control edits the scenario in place.

import { all, button, make, one } from "../common/dom.js";
import { formsOf, isPair, isTable } from "./scenario-data.js";
import { labelOf } from "./words.js";

/** @import { Child, Properties } from "../types/page.js" */
/** @import { Data, FormContext, Schema, Slot } from "../types/scenarios.js" */

const LONGEST_PLACEHOLDER = 14;
const WIDER = ["attack", "captures"];
const NESTED = ".many, .fields, .one";
const TRUTHS = new Map([
  ["yes", true],
  ["no", false],
]);

/**
 * @param {Child} title
 * @param {Child} content
 * @param {Properties<"details">} more
 */
export const folded = (title, content, more = {}) =>
  make("details", more, make("summary", {}, title), content);

/**
 * The words for a default that the rules work out, if they fit in the field as its placeholder.
 * @param {Schema} schema
 */
const shortDefault = ({ left_out = "" }) => (left_out.length > LONGEST_PLACEHOLDER ? "" : left_out);

let lists = 0;

/**
 * @param {HTMLInputElement} input
 * @param {string[] | undefined} words
 */
function suggest(input, words) {
  if (!words?.length) return input;
  const list = make(
    "datalist",
    { id: `list-${++lists}` },
    ...words.map((word) => new Option(word)),
  );
  input.setAttribute("list", list.id);
  return make("div", { className: "suggesting" }, input, list);
}

/**
 * The slot for one value inside a list or a table.
 * @param {FormContext} context
 * @param {Data} holder
 * @param {string | number} key
 * @param {Schema} schema
 * @returns {Slot}
 */
const within = ({ root, offered, place }, holder, key, schema) => ({
  root,
  offered,
  holder,
  key,
  schema,
  place: [...place, key],
});

/**
 * Give a control its label, and the place by which a fault can lead to it.
 * @template {HTMLElement} Control
 * @param {Control} element
 * @param {Slot} slot
 */
function mark(element, slot) {
  element.dataset.place = slot.place.join("/");
  element.ariaLabel =
    slot.label ?? labelOf(String(slot.place.findLast((step) => typeof step === "string")));
  return element;
}

/**
 * A value as its field shows it. A number is rounded on show (91 kg is 200.6 lb), but the scenario
 * keeps all its digits until the field is edited.
 * @param {string | number | boolean | null | undefined} value
 */
function spell(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "number") return value ?? "";
  return String(Number(value.toFixed(Math.abs(value) < 20 ? 2 : 1)));
}

/**
 * @param {Slot} slot
 * @param {Schema[]} forms
 */
function textControl(slot, forms) {
  const { holder, key, schema } = slot;
  /** @param {string[]} types */
  const takes = (...types) => forms.some(({ type = "" }) => types.includes(type));
  const placeholder = shortDefault(schema) || spell(schema.default);
  const input = make("input", { value: spell(holder[key]), placeholder, autocomplete: "off" });
  if (forms.every(({ type, minimum = -1 }) => type === "integer" && minimum >= 0))
    input.inputMode = "numeric";
  input.oninput = () => {
    const text = input.value.trim();
    const truth = takes("boolean") ? TRUTHS.get(text.toLowerCase()) : undefined;
    const isNumber = takes("integer", "number") && Number.isFinite(Number(text));
    holder[key] = text ? (truth ?? (isNumber ? Number(text) : text)) : undefined;
  };
  const listed = forms.flatMap(
    (form) => form.enum ?? (form.type === "boolean" ? [...TRUTHS.keys()] : []),
  );
  return suggest(mark(input, slot), slot.suggestions ?? listed);
}

/**
 * @param {Slot} slot
 * @param {string[]} choices
 */
function choiceControl(slot, choices) {
  const { holder, key, schema } = slot;
  const options = choices.map(
    (choice) => new Option(choice, choice, false, choice === (holder[key] ?? schema.default)),
  );
  if (!choices.includes(schema.default)) options.unshift(new Option("—", ""));
  const select = make("select", {}, ...options);
  select.oninput = () => (holder[key] = select.value || undefined);
  return mark(select, slot);
}

/** @param {Slot} slot */
function checkControl(slot) {
  const { holder, key, schema } = slot;
  const box = make("input", { type: "checkbox", checked: holder[key] ?? schema.default });
  box.oninput = () => (holder[key] = box.checked === schema.default ? undefined : box.checked);
  return mark(box, slot);
}

/**
 * A hex, or a range. Anything but two numbers is kept as typed, so that the server can say what is
 * wrong.
 * @param {Slot} slot
 */
function pairControl(slot) {
  const input = make("input", {
    value: [slot.holder[slot.key]].flat().join(", "),
    placeholder: slot.key === "range" ? "half, most" : "q, r",
  });
  input.oninput = () => {
    const text = input.value.trim().replaceAll("−", "-");
    const pair = text.match(/^[[(]?\s*(-?\d+(?:\.\d+)?)[\s,/]+(-?\d+(?:\.\d+)?)\s*[\])]?$/);
    slot.holder[slot.key] = pair?.slice(1).map(Number) ?? (text || undefined);
  };
  return mark(input, slot);
}

/**
 * Rows that can be added and removed. Both send an `input` event, as any other edit does.
 * @param {() => {remove: () => unknown, controls: HTMLElement[]}[]} drawRows
 * @param {() => unknown} add
 * @param {string} words what the rows are called
 */
function rowsControl(drawRows, add, words) {
  const box = make("div", { className: "many stack" });
  /** @param {() => unknown} change */
  const edit = (change) => () => {
    change();
    draw();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const addAndFocus = () => {
    edit(add)();
    one("input, select", box.children[box.children.length - 2]).focus();
  };
  function draw() {
    const rows = drawRows().map(({ remove, controls }) =>
      make(
        "div",
        { className: "one" },
        ...controls,
        button("×", edit(remove), { ariaLabel: "Remove" }),
      ),
    );
    box.replaceChildren(
      ...rows,
      button("+ Add", addAndFocus, { ariaLabel: `Add to ${words.toLowerCase()}` }),
    );
  }
  draw();
  return box;
}

/**
 * @param {Slot} slot
 * @param {Schema} form
 */
function listControl(slot, { items = {} }) {
  slot.holder[slot.key] ??= [];
  /** @type {Data[]} */
  const list = slot.holder[slot.key];
  const drawRows = () =>
    Array.from(list, (item, index) => {
      const made = control({ ...within(slot, list, index, items), suggestions: slot.suggestions });
      return {
        remove: () => list.splice(index, 1),
        controls: [item?.name ? folded(gistOf(item), made) : made],
      };
    });
  return rowsControl(drawRows, () => list.push(undefined), labelOf(String(slot.key)));
}

/** @param {{name: string, attack?: string, attacks?: string[]}} item */
const gistOf = ({ name, attack, attacks }) =>
  make("span", {}, name, make("small", {}, [attack ?? attacks].flat().join("; ")));

/**
 * A table of names and values. A half-filled row is kept, so that the server can point it out.
 * @param {Slot} slot
 * @param {Schema} form
 */
function pairsControl(slot, { additionalProperties, patternProperties, propertyNames }) {
  /** @type {[name?: string, value?: Data][]} */
  const pairs = Object.entries(slot.holder[slot.key] ?? {});
  const values =
    Object.values(patternProperties ?? {})[0] ??
    (typeof additionalProperties === "object" ? additionalProperties : {});
  const suggestions = slot.suggestions ?? propertyNames?.enum;
  const words = labelOf(String(slot.key)).toLowerCase();
  const drawRows = () =>
    pairs.map((pair, index) => ({
      remove: () => pairs.splice(index, 1),
      controls: [
        control({
          ...within(slot, pair, 0, { type: "string" }),
          suggestions,
          label: `Name in ${words}`,
        }),
        control({
          ...within(slot, pair, 1, values),
          place: [...slot.place, pair[0] ?? ""],
          label: `Value in ${words}`,
        }),
      ],
    }));
  const box = rowsControl(drawRows, () => pairs.push([]), words);
  box.oninput = () => {
    const names = pairs.map(([name = ""]) => name.toLowerCase());
    pairs.forEach(([name = ""], index) => {
      const [first, second] = all("input, select", box.children[index]);
      const twice = name && names.indexOf(names[index]) < index;
      first.setCustomValidity(twice ? `${name} is listed twice in ${words}. Keep one.` : "");
      second.dataset.place = [...slot.place, name].join("/");
    });
    const begun = pairs.filter(([name, value]) => name || (value ?? "") !== "");
    slot.holder[slot.key] = Object.fromEntries(
      begun.map(([name = "", value = ""]) => [name, value]),
    );
  };
  return box;
}

/**
 * One value, with a button that turns it into a table: DR all over, or by part of the body.
 * @param {Slot} slot
 * @param {Schema[]} forms
 * @param {Schema} parts
 */
function wholeOrPartsControl(slot, forms, parts) {
  const box = make("div", { className: "one" }, textControl(slot, forms));
  const divide = () => {
    const whole = slot.holder[slot.key];
    const names = whole ? [parts.propertyNames?.enum?.[0] ?? ""] : [];
    slot.holder[slot.key] = Object.fromEntries(names.map((name) => [name, whole]));
    const rows = pairsControl(slot, parts);
    box.replaceWith(rows);
    rows.dispatchEvent(new Event("input", { bubbles: true }));
  };
  box.append(button("By part", divide, { ariaLabel: `${labelOf(String(slot.key))} by part` }));
  return box;
}

/**
 * The keys, starting from "name". A schema lists inherited keys first, but a person starts with
 * the name.
 * @param {string[]} keys
 */
const fromName = (keys, at = Math.max(keys.indexOf("name"), 0)) => [
  ...keys.slice(at),
  ...keys.slice(0, at),
];

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
function control(slot) {
  const forms = formsOf(slot.root, slot.schema);
  const value = slot.holder[slot.key];
  const form = forms.find(({ type }) => (type === "object") === isTable(value)) ?? forms[0];
  if (form.properties) {
    slot.holder[slot.key] ??= {};
    const table = slot.holder[slot.key];
    const optional = slot.schema.default === null;
    return fieldsOf({ ...slot, optional }, table, form, fromName(Object.keys(form.properties)));
  }
  if (form.type === "object") return pairsControl(slot, form);
  if (form.type === "array") return isPair(form) ? pairControl(slot) : listControl(slot, form);
  const parts = forms.find(({ type, properties }) => type === "object" && !properties);
  if (parts) return wholeOrPartsControl(slot, forms, parts);
  if (forms.length > 1) return textControl(slot, forms);
  if (form.type === "boolean") return checkControl(slot);
  return form.enum ? choiceControl(slot, form.enum) : textControl(slot, forms);
}

/**
 * Whether a title says more than the key, from which pydantic makes a title by default.
 * @param {string} title
 * @param {string} key
 */
const isOwnTitle = (title, key) => title.toLowerCase() !== key.replaceAll("_", " ");

/**
 * A labelled control for each of these keys of a table.
 * @param {FormContext & {optional?: boolean}} context
 * @param {Data} table
 * @param {Schema} form
 * @param {string[]} keys
 */
export function fieldsOf(context, table, { properties = {} }, keys) {
  const fields = keys.map((key) => {
    // The defaults of a table that may be left out do not apply until something in it is given.
    const schema = context.optional ? { ...properties[key], default: undefined } : properties[key];
    const label = schema.title && isOwnTitle(schema.title, key) ? schema.title : labelOf(key);
    const made = control({
      ...within(context, table, key, schema),
      label,
      suggestions: context.offered[key],
    });
    const nested = made.matches(NESTED);
    const about = schema.about ?? schema.description ?? "";
    const words = schema.left_out ? `${about} If blank: ${schema.left_out}.`.trim() : about;
    const hint = shortDefault(schema) && !made.matches("select") ? about : words;
    const looks = { className: `field ${widthOf(made, key, schema)}`, title: words };
    return make(
      nested ? "div" : "label",
      looks,
      make("span", {}, label),
      made,
      hint && make("small", {}, hint),
    );
  });
  return make("div", { className: "fields" }, ...fields);
}

/**
 * The class that gives a control its share of the form's width.
 * @param {HTMLElement} made
 * @param {string} key
 * @param {Schema} schema
 */
function widthOf(made, key, { maxLength = 0, items }) {
  if (made.matches("[type=checkbox]")) return "tick";
  if (made.matches(".fields:has(> :nth-child(3))") || maxLength > 200 || items?.$ref) return "wide";
  return made.matches(NESTED) || WIDER.includes(key) ? "double" : "";
}
