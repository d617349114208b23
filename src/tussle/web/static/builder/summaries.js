// What a fighter's card in the builder says about him.

import { make } from "../common/dom.js";
import { alertsOf, omissions } from "../forms/scenario-form.js";
import { labelOf } from "../forms/words.js";

/** @import { AttackProfile, Entry, Profile } from "../types/scenarios.js" */

const MOST_ATTACKS = 2; // on a closed card
const MOST_POWERS = 3;

/** @param {AttackProfile} attack */
const spellAttack = ({ name, level, damage, type }) =>
  `${name} ${level} (${`${damage} ${type}`.trim()})`;

/**
 * Weapons come before the body, and what anyone can do comes last. Then the most telling are best.
 * @param {AttackProfile[]} attacks
 */
function bestOf(attacks) {
  /** @param {AttackProfile} attack */
  const rank = ({ mode, common }) => (mode !== "natural" ? 0 : common ? 2 : 1);
  return attacks
    .toSorted((a, b) => rank(a) - rank(b) || b.expected_damage - a.expected_damage)
    .filter((each, at, sorted) => sorted.findIndex(({ name }) => name === each.name) === at)
    .slice(0, MOST_ATTACKS);
}

/**
 * What a closed card shows.
 * @param {Entry} entry
 * @param {Partial<Profile>} profile
 */
export function glance(entry, { card, attacks = [], powers = [], caveats = [] } = {}) {
  const { name = "No name yet", count = 1, wounds } = entry;
  const missing = caveats.filter(({ matters }) => matters);
  /** @param {(string | undefined)[]} words */
  const line = (words) =>
    make("span", { className: "muted small" }, words.filter(Boolean).join(" · "));
  /** @param {string} words */
  const chip = (words, tone = "") => make("span", { className: `chip ${tone}` }, words);
  const [life, ...pools] = (card?.gauges ?? []).map(
    ({ label, value, most }) => `${label} ${value === most ? most : `${value}/${most}`}`,
  );
  const [first, ...others] = card?.details ?? [];
  const arms = bestOf(attacks);
  const more = arms.length
    ? arms.map((each) => spellAttack({ ...each, type: "" }))
    : others.slice(0, 2).map((fact) => fact.join(" "));
  const chips = [
    missing.length && chip(`${missing.length} left out`, "warning"),
    alertsOf(entry).length && chip("needs a look", "warning"),
    wounds && chip("wounded"),
  ];
  return [
    make(
      "span",
      { className: "title row" },
      make("b", { className: "clipped" }, name),
      count > 1 && `×${count}`,
      ...chips,
    ),
    line([life, card?.scores || first?.join(" "), ...pools]),
    line(more),
    ...(powers.length ? [line([`Powers: ${aFew(powers)}`])] : []),
  ];
}

/** @param {string[]} powers */
function aFew(powers) {
  const others = powers.length - MOST_POWERS;
  return powers.slice(0, MOST_POWERS).join(", ") + (others > 0 ? ` and ${others} more` : "");
}

/**
 * What an open card says was left out.
 * @param {Partial<Profile>} profile
 */
export function omissionsOf({ caveats = [] } = {}) {
  /** @param {boolean} wanted */
  const texts = (wanted) =>
    caveats.filter(({ matters }) => matters === wanted).map(({ text }) => text);
  return omissions(texts(true), texts(false));
}

/**
 * The fighter as the rules read him, as terms and descriptions.
 * @param {Partial<Profile>} profile
 */
export function facts({ card, attacks = [] } = {}) {
  const rows = new Map(card?.details);
  if (attacks.length) rows.set("Attacks", attacks.map(spellAttack).join(", "));
  return [...rows].flatMap(([label, value]) => [
    make("dt", {}, labelOf(label)),
    make("dd", {}, value),
  ]);
}
