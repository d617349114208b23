"""A character's scores, weight, load, Basic Speed and starting state."""

import re

from tussle.close_combat.scenario.editions.fourth import FourthSetUp
from tussle.close_combat.scenario.sheets import usual_weight
from tussle.close_combat.scenario.values import MOST_WEIGHT
from tussle.core.dice import MAX_DICE
from tussle.core.ruleset import Data
from tussle.files.conversion.blows import added, basic_damage
from tussle.files.conversion.draft import FighterDraft, wording
from tussle.files.sheets.attacks import read_damage
from tussle.files.sheets.character import ATTRIBUTES
from tussle.files.sheets.derived import carried_weight, encumbrance
from tussle.files.sheets.origins import How, Origin, SheetFigure

MAX_MOVE = 100

_MAX_HP = 1_000_000
_MAX_SCORE = 10_000


def take_scores(draft: FighterDraft) -> None:
    character, fighter = draft.character, draft.fighter
    for key in ATTRIBUTES:
        draft.set(key, character.scores[key] or 0, _MAX_SCORE)
        if character.scores[key] is None:
            draft.report.assumed(key, "{name} 0, since the sheet has no number.", name=key.upper())
    if character.hp is not None and character.hp < 1:
        template = "hit points equal to HT, since the sheet has {hp:g}."
        draft.report.assumed("hp", template, hp=character.hp)
    elif character.hp:
        draft.set("hp", character.hp, _MAX_HP)
    if draft.edition == "fourth":
        printed = character.printed
        for key, score, usual in (("fp", printed.fp, "ht"), ("willpower", printed.will, "iq")):
            if score and score != fighter[usual]:
                draft.set(key, score, _MAX_SCORE)
    if character.female:
        fighter["male"] = False
    _take_state(draft)


def _take_state(draft: FighterDraft) -> None:
    """The wounds, fatigue, posture and stun that the sheet was saved with."""
    character, fighter = draft.character, draft.fighter
    for key, unit, full, left, most in (
        ("wounds", "hit points", character.hp, character.current_hp, _MAX_HP),
        ("fatigue", "FP", character.printed.fp, character.current_fp, _MAX_SCORE),
    ):
        if full and left is not None and full - left >= 1:
            draft.set(key, full - left, most)
            template = (
                "{key} of {lost:,}, since the sheet is at {left:,g} of {full:,g} {unit}."
                " Set {key} to 0 to start afresh."
            )
            figures = {"lost": fighter[key], "left": left, "full": full}
            draft.report.read(key, template, key=key, unit=unit, **figures)
    for key in ("posture", "stunned", "unconscious"):
        if state := getattr(character, key):
            fighter[key] = state
            template = "{state} at the start, as on the sheet. Set {key} to change that."
            draft.report.read(key, template, state=key if state is True else state, key=key)


def take_weight(draft: FighterDraft) -> None:
    character, fighter = draft.character, draft.fighter
    st = fighter["st"]
    if weight := character.weight:
        converted = weight > 10 and weight != round(weight, 2)  # as from kilograms
        fighter["weight"] = round(weight, 1 if converted else 3)
    else:
        # The fourth edition gives a creature twice the cube root of its weight as ST.
        creature = character.size or draft.legs != 2
        cubed = character.edition == 4 and creature and (character.size >= 0 or st < 10)
        fighter["weight"] = max(1, round((st / 2) ** 3 if cubed else usual_weight(st)))
        character.origins[SheetFigure("weight")] = Origin(How.ASSUMED, f"ST {st}")
        draft.report.estimated(
            "weight",
            "estimated from ST {st} as {weight:,} lb."
            " Weight decides grapples and slams, so set weight in the scenario.",
            st=st,
            weight=fighter["weight"],
        )
    if (load := carried_weight(character)) > 0:
        fighter["load"] = round(load, 2)
    for key in ("weight", "load"):
        if fighter.get(key, 0) > MOST_WEIGHT:
            draft.set(key, fighter[key], MOST_WEIGHT)


def take_derived_scores(draft: FighterDraft) -> None:
    """Take damage, speeds and encumbrance from the sheet, where the rules would derive others."""
    character, fighter = draft.character, draft.fighter
    for swung, (key, text) in enumerate((("thrust", character.thrust), ("swing", character.swing))):
        stated, usual = read_damage(text), basic_damage(draft, bool(swung))
        if stated and 0 < stated.dice <= MAX_DICE and stated[:3] != usual[:3] and not stated.base:
            fighter[key] = added(f"{stated.dice}d", stated.add)
            template = "{key} {dice}, in place of the usual for that ST."
            draft.report.read(key, template, key=key, dice=fighter[key])
    if character.speed is not None and character.speed != basic_speed(fighter):
        fighter["basic_speed"] = min(max(character.speed, 0), MAX_MOVE)
    flies = "flight" in draft.levels
    if flies and ((times := _enhancement(draft, "air")) > 1 or character.air_move):
        draft.set("air_move", character.air_move or int(2 * basic_speed(fighter)) * times, 1000)
    on_land = _enhancement(draft, "^(?!.*(air|water|space))")
    if draft.edition == "fourth":
        if on_land > 1:
            fighter["enhanced_move"] = on_land
        lift, load = fighter["st"] + draft.levels.get("lifting st", 0), fighter.get("load", 0)
        if encumbrance(character) != FourthSetUp().edition.scores.encumbrance(lift, float(load)):
            fighter["encumbrance"] = encumbrance(character)


def basic_speed(fighter: Data) -> float:
    return float(fighter.get("basic_speed", (fighter["dx"] + fighter["ht"]) / 4))


def _enhancement(draft: FighterDraft, medium: str) -> float:
    """What Enhanced Move multiplies Move by, in this medium."""
    traits = draft.traits(r"^enhanced (ground |air )?move")
    trait = next((each for each in traits if re.search(medium, wording(each))), None)
    if trait is None:
        return 1
    draft.used.add(trait)
    typed = re.search(r"\d?\.\d|\d", trait.name)
    levels = min(max(trait.level or (float(typed[0]) if typed else 1), 0), 10)
    return float(2 ** int(levels) * (1.5 if levels % 1 else 1))
