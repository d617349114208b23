"""The cells of a roster's row that a scenario has no key for, such as Damage or Current HP."""

import re

from tussle.close_combat.scenario.bodies import BODIES, body_like
from tussle.close_combat.scenario.editions.choosing import SET_UPS
from tussle.close_combat.scenario.gear.catalogue import shipped
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.errors import ScenarioError
from tussle.core.notes import ImportReport
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft, profile_of
from tussle.files.conversion.gear import take_gear
from tussle.files.conversion.natural import take_natural_attacks
from tussle.files.conversion.other_traits import name_other_traits
from tussle.files.conversion.roster_defences import (
    PRINTED_CELLS,
    is_fourth_edition,
    with_printed_scores,
)
from tussle.files.conversion.traits import take_traits
from tussle.files.conversion.weapon_skills import MISSILES
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Character
from tussle.files.sheets.stat_blocks.block import read_attack_list
from tussle.files.sheets.stat_blocks.patterns import DICE
from tussle.files.sheets.stat_blocks.phrases import phrases_in
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import number

_LABELLED = ("reach", "range", "acc", "rof", "shots", "bulk", "ss", "rcl")
_TRAIT_CELLS = ("advantages", "disadvantages", "perks")
_OF_THE_FOURTH = (
    "{cells}, which the third edition derives. If the row is of the fourth, say so in a column"
    " headed Edition."
)


def with_figures(entry: Data, cells: dict[str, str], report: ImportReport) -> Data:
    """The entry, with the figures from those cells added."""
    try:
        fourth = is_fourth_edition(_with_attacks(entry, cells, ImportReport()), cells)
        edition = {"sheet_edition": "fourth"} if fourth else {}
        fighter = _with_attacks(entry | edition, cells, report)
    except ScenarioError:
        return entry  # The fault is reported later, when its row and column are known.
    if fourth:
        return with_printed_scores(fighter, cells, report)
    if given := [f"{key.title()} {cells[key][:40]}" for key in PRINTED_CELLS if key in cells]:
        report.skipped("", _OF_THE_FOURTH, cells=", ".join(given))
    return fighter


def _with_attacks(entry: Data, cells: dict[str, str], report: ImportReport) -> Data:
    """The entry with its traits, attacks and wounds. The cells are read as in a stat block."""
    form = FighterForm.read(entry)
    draft = FighterDraft(Character("roster"))
    draft.report = report
    draft.edition = form.sheet_edition or "third"
    draft.fighter = form.written() | {"st": form.st, "dx": form.dx}
    draft.body = form.body or body_like(form.arms, form.legs)
    draft.arms = BODIES[draft.body].arms if form.arms is None else form.arms
    draft.legs = BODIES[draft.body].legs if form.legs is None else form.legs
    draft.levels = profile_of(form.only(("name", "traits")), draft.edition)["traits"]
    _read_traits(draft, "; ".join(cells[key] for key in _TRAIT_CELLS if key in cells))
    if (current := number(cells.get("current hp"))) is not None:
        full = form.hp or SET_UPS[draft.edition]().hit_points(form)
        draft.set("wounds", full - current, 1_000_000)
    elif "current hp" in cells:
        draft.report.skipped("", "current hit points of {cell!r}.", cell=cells["current hp"][:40])
    if basic := re.fullmatch(rf"({DICE}) ?/ ?({DICE})", cells.get("damage", "")):
        draft.fighter |= {"thrust": basic[1], "swing": basic[2]}
        cells = cells | {"damage": ""}
    named = {key: draft.fighter.pop(key, []) for key in ("wields", "carries", "natural")}
    weapon = next((each for each in named["wields"] if isinstance(each, str)), "")
    _read_weapon(draft, weapon, cells)
    for attack in _attacks(draft, cells.get("attacks", "")):
        draft.character.add_attack(attack)
    if any(each.owner == weapon for each in draft.character.natural):  # such as Bite
        named["wields"].remove(weapon)
    take_natural_attacks(draft, worn=take_gear(draft))
    name_other_traits(draft)
    if named["wields"]:  # The row says what is in hand, so that is no assumption.
        report.notes[:] = [each for each in report.notes if each.key != "wields"]
    fighter = entry | {key: each for key, each in draft.fighter.items() if key not in ("st", "dx")}
    fighter |= _joined(draft.fighter, named)
    return {key: each for key, each in fighter.items() if each != []}


def _read_traits(draft: FighterDraft, listed: str) -> None:
    """Unlike the key `traits`, a column of advantages may name traits that the rules lack."""
    if listed:
        draft.character.traits = [SheetTrait.named(each.text) for each in phrases_in(listed[:4000])]
        take_traits(draft)


def _read_weapon(draft: FighterDraft, weapon: str, cells: dict[str, str]) -> None:
    """Read the columns Damage, Reach and so on as the wielded weapon, or else an unarmed blow."""
    figures = {key: re.sub(r"\.0+$", "", cells[key]) for key in _LABELLED if key in cells}
    listed = shipped()["weapon"].get(fold(weapon), {})
    damage = cells.get("damage") or " or ".join(
        each.partition(",")[0] for each in listed.get("attacks", ())
    )
    level = re.fullmatch(r"(?:\D*[ -])?(\d\d?)(?:\.0+)?", cells.get("level", "")[:80])
    if level is None and "level" in cells:
        draft.report_unread([cells["level"]])
    if not damage:
        draft.report_unread(f"{key} {cells[key]}" for key in (*_LABELLED, "level") if key in cells)
    elif figures or level or cells.get("damage"):
        labelled = "".join(f" {key} {each}." for key, each in figures.items())
        for attack in _attacks(draft, f"Damage: {damage}.{labelled}"):
            attack.owner, attack.level = weapon or "Damage", int(level[1]) if level else None
            attack.ranged |= listed.get("kind") in MISSILES
            draft.character.add_attack(attack)


def _attacks(draft: FighterDraft, text: str) -> list[SheetAttack]:
    attacks, unread = read_attack_list(text[:4000])
    draft.report_unread(unread)
    return attacks


def _joined(figured: Data, named: dict[str, list[str | Data]]) -> Data:
    """The row's weapons. One that it both names and gives figures for is listed once."""
    spare: list[Data] = [*figured.get("wields", ()), *figured.get("carries", ())]

    def find(given: str | Data) -> str | Data:
        for each in spare:
            if isinstance(given, str) and fold(each["name"]) == fold(given):
                return spare.pop(spare.index(each))
        return given

    in_hand = named["wields"] or [each["name"] for each in figured.get("wields", ())]
    return {
        "wields": [*map(find, in_hand)],
        "carries": [*map(find, named["carries"]), *spare],
        "natural": [*named["natural"], *figured.get("natural", ())],
    }
