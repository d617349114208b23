"""A GCS sheet's attributes, and the defences that it prints."""

import math

from tussle.core.spelling import fold
from tussle.files.sheets.character import ATTRIBUTES, Character
from tussle.files.sheets.derived import complete_printed, encumbrance, halvings_in
from tussle.files.sheets.gcs.rows import Feature, attribute_bonus
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.origins import How, Origin, SheetFigure
from tussle.files.sheets.values import pounds, whole


def read_scores(character: Character, sheet: JsonNode, features: list[Feature]) -> dict[str, float]:
    """Record the scores, and return them under the names that skills use for them."""
    rows = {fold(row["attr_id"].text): row for row in sheet["attributes"]}
    scores: dict[str, float] = {}

    def settle(key: str, base: float, old_key: str = "") -> float:
        row = rows.get(key, JsonNode())
        bought = base + (row["adj"] or sheet[old_key]).amount
        worked_out = bought + attribute_bonus(features, key)
        cached = row["calc"]["value"].number
        # One release of GCS saved scores that left out the bonuses on traits' modifiers.
        if key in ATTRIBUTES and sheet["version"].amount == 2 and cached == bought != worked_out:
            template = (
                "{name} {saved:g} is as saved, but the traits come to {total:g}."
                " Save the sheet again in GCS, or set {key}."
            )
            figures = {"saved": cached, "total": worked_out}
            character.report.misfit(key, template, name=key.upper(), key=key, **figures)
        scores[key] = worked_out if cached is None else cached
        derived = Origin(How.DERIVED, f"{bought:g} and any bonuses")
        origin = derived if cached is None else row["calc"]["value"].origin
        character.origins[SheetFigure(key.removeprefix("basic "))] = origin
        return scores[key]

    for key in ATTRIBUTES:
        stated = sheet[key.upper()].number
        score = settle(key, 10 if stated is None else stated)
        if key in rows or stated is not None:
            character.scores[key] = score
    printed = character.printed
    printed.will = int(settle("will", scores["iq"], "will_adj"))
    printed.per = int(settle("per", scores["iq"], "per_adj"))
    printed.fp = int(settle("fp", scores["ht"], "FP_adj"))
    character.hp = settle("hp", scores["st"], "HP_adj")
    character.speed = settle("basic speed", (scores["dx"] + scores["ht"]) / 4, "speed_adj")
    character.move = settle("basic move", math.floor(character.speed), "move_adj")
    character.current_hp = _current(character, "hp", character.hp, rows, sheet)
    character.current_fp = _current(character, "fp", printed.fp, rows, sheet)
    saved = sheet["calc"]
    character.read(thrust=saved["thrust"], swing=saved["swing"])
    character.striking, character.lifting = (
        saved[f"{use}_st_bonus"].number or attribute_bonus(features, "st", f"{use} only")
        for use in ("striking", "lifting")
    )
    return scores


def _current(
    character: Character, key: str, full: float, rows: dict[str, JsonNode], sheet: JsonNode
) -> float:
    """What is left of hit points or fatigue. Some formats save that, and some what is lost."""
    pool, figure = rows.get(key, JsonNode()), f"current_{key}"
    for left in (pool["calc"]["current"], sheet[figure]):
        if (current := character.number_at(figure, left)) is not None:
            return current
    return full - (character.number_at(figure, pool["damage"] or sheet[f"{key}_damage"]) or 0)


def read_defences(
    character: Character, saved: JsonNode, features: list[Feature], unit: str
) -> None:
    """GCS saves Dodge and Move for each level of encumbrance, but not the present level."""
    printed = character.printed
    printed.load_in_skills = True
    printed.basic_lift = pounds(saved["basic_lift"].text, unit)
    dodges, moves, level = list(saved["dodge"]), list(saved["move"]), encumbrance(character)
    if level < len(dodges):
        printed.dodge = whole(character.number_at("dodge", dodges[level]))
    if level < len(moves):
        printed.move = whole(moves[level].number)
        printed.halvings = halvings_in(moves[0].number, character.move)
    # A shield's DB is in the saved defences only if it is written as a bonus to each of them.
    in_gear = [each for each in features if each.owner["description"]]
    db = int(attribute_bonus(in_gear, "block"))
    if db or any(item.equipped and item.defence_bonus for item in character.items):
        printed.db, printed.db_included = db or None, db > 0
    if bonus := saved["dodge_bonus"].number or attribute_bonus(features, "dodge"):
        printed.dodge_bonus = int(bonus) - db
    complete_printed(character)
