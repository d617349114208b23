"""A GCS sheet's skills, techniques and spells. A level not saved is worked out from points."""

from collections.abc import Iterable
from itertools import filterfalse

from tussle.core.spelling import fold
from tussle.files.sheets.character import Character
from tussle.files.sheets.derived import encumbrance
from tussle.files.sheets.gcs.rows import Feature, meets, resolved, tags, title
from tussle.files.sheets.gcs.weapons import WeaponReader
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.skills import SKILLS, skill_key, stem
from tussle.files.sheets.spells import SheetSpell
from tussle.files.text import tidy_name

_DIFFICULTY = {"e": 0, "a": -1, "h": -2, "vh": -3, "w": -3}


def read_skills(
    character: Character, rows: list[JsonNode], scores: dict[str, float], features: list[Feature]
) -> None:
    load_level = encumbrance(character)
    bonuses = [each for each in features if each.kind == "skill_bonus"]
    unknown = []
    for row in filterfalse(_is_technique, rows):
        if (saved := row["calc"]["level"]).amount > 0:
            character.add_skill(title(row), saved.amount, saved.origin)
        elif row["points"].amount <= 0:
            continue
        elif (level := _bought_level(row, scores)) is None:
            unknown.append(title(row))
        else:
            if stem(skill_key(title(row))) in SKILLS:
                level += sum(each.amount for each in bonuses if _covers_skill(each.row, row))
                level -= load_level * row["encumbrance_penalty_multiplier"].amount
            character.add_skill(title(row), max(1, level), row["points"].as_basis)
    character.report.pass_over("skills for which the sheet has no level", map(tidy_name, unknown))
    _read_techniques(character, filter(_is_technique, rows))


def _is_technique(row: JsonNode) -> bool:
    return "default" in row or row["type"].text == "technique"


def _read_techniques(character: Character, rows: Iterable[JsonNode]) -> None:
    known = WeaponReader(character, [])
    for row in rows:
        level, points = known.default_level(row["default"], row), row["points"].amount
        if level and points:
            level += points - (row["difficulty"].text.lower() == "h")
        saved = row["calc"]["level"]
        origin = saved.origin if saved.number else row["points"].as_basis
        character.add_technique(title(row), saved.number or level, origin)


def read_spells(
    character: Character, rows: list[JsonNode], scores: dict[str, float], features: list[Feature]
) -> None:
    bonuses = [each for each in features if each.kind == "spell_bonus"]
    for row in rows:
        saved, points = row["calc"]["level"], row["points"]
        level = saved.number or None
        if not level and points.amount > 0:
            level = _bought_level(row, scores, "iq/vh" if row["very_hard"] else "iq/h")
            if level is not None:
                level += sum(each.amount for each in bonuses if _covers_spell(each.row, row))
        keys = ("spell_class", "resist", "casting_cost", "maintenance_cost", "casting_time")
        kind, resist, cost, upkeep, time = (row[key].text for key in keys)
        spell = SheetSpell(resolved(row["name"], row), level, kind, resist, cost, upkeep, time)
        spell.duration, spell.points = row["duration"].text, points.amount
        character.add_spell(spell, saved.origin if saved.number else points.as_basis)


def _bought_level(skill: JsonNode, scores: dict[str, float], usual: str = "") -> float | None:
    """The level that its points buy. `usual` is its difficulty if the row states none."""
    attribute, _, difficulty = (skill["difficulty"].text.lower() or usual).partition("/")
    score = scores.get(attribute)
    if score is None or difficulty not in _DIFFICULTY:
        return None
    points = skill["points"].amount
    if difficulty == "w":
        points //= 3
    else:
        points += max(0, skill["defaulted_from"]["points"].amount)
    steps = 0 if points < 2 else 1 + points // 4
    return score + _DIFFICULTY[difficulty] + steps


def _covers_skill(bonus: JsonNode, skill: JsonNode) -> bool:
    return (
        fold(bonus["selection_type"].text) in ("", "skills with name")
        and meets(bonus["name"], skill["name"].text)
        and meets(bonus["specialization"], skill["specialization"].text)
        and meets(bonus["tags"] or bonus["category"], *tags(skill))
    )


def _covers_spell(bonus: JsonNode, spell: JsonNode) -> bool:
    """Whether a bonus applies to this spell. JSON and XML state that in different ways."""
    colleges = [each.text for each in spell["college"]] or [spell["college"].text]
    names = {
        "college_name": colleges,
        "spell_name": [spell["name"].text],
        "power_source_name": [spell["power_source"].text],
    }
    return all(
        meets(bonus["name"] if fold(bonus["match"].text) == fold(key) else bonus[key], *texts)
        for key, texts in names.items()
    )
