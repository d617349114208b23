"""A character's spells as powers. The sheet gives every figure, but no effect except damage."""

import re
from dataclasses import replace

from tussle.close_combat.scenario.powers.catalogue import listed_spells
from tussle.close_combat.scenario.powers.forms import LONGEST, MOST_POINTS, parse_cost
from tussle.core.notes import Severity, Sort
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.conversion.blows import (
    missile_figures,
    reaches,
    spelled_damage,
    worked_out_damage,
)
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.powers.modifiers import SCORE, seconds_in, spelled_score
from tussle.files.conversion.powers.tables import add_power, level_to_hit, within_limit
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.spells import SheetSpell
from tussle.files.text import plain, tidy_name

_BY_THE_POINT = r" ?(?:/|\bper )(?:(\d{1,2}) ?)?(?:points?|pts?|energy|fp)\b"
_IGNORES_DR = r"ignores (?:all )?(?:dr|armor)|(?:dr|armor) does(?: not|n't)"
_UPKEEPS = {"h": "half", "half": "half", "s": "same", "same": "same"}


def take_spells(draft: FighterDraft, attacks: list[SheetAttack]) -> list[SheetAttack]:
    """Add the character's spells as powers. Returns the attacks that belong to no spell."""
    spells: dict[str, SheetSpell] = {}
    for spell in draft.character.spells:
        spells.setdefault(fold(tidy_name(spell.name)), spell)
    by_owner = {fold(tidy_name(each.owner)): each for each in reversed(attacks)}
    unrated, unpriced = [], []
    for key, spell in spells.items():
        if key and spell.level and spell.level > 0:
            table = _table(draft, spell, by_owner.get(key))
            if "cost" not in table and not (key in listed_spells() and listed_spells()[key].cost):
                table["cost"] = 1
                unpriced.append(table["name"])
                if "effects" in table or key in listed_spells():
                    draft.leave_out_limit(Severity.MINOR, f"The true cost of {table['name']}")
            add_power(draft, table)
        else:
            unrated.append(spell)
    if unpriced:
        template = "a cost of 1 for the spells that state none ({names})."
        draft.report.assumed("powers", template, names=unpriced)
    if unrated:
        what = f"Spells with no level ({', '.join(each.name for each in unrated)})"
        points = sum(each.points for each in unrated)
        draft.report.leave_out(Sort.SPELL, Severity.NOTABLE, what, points=points or None)
    return [each for each in attacks if fold(tidy_name(each.owner)) not in spells]


def _table(draft: FighterDraft, spell: SheetSpell, attack: SheetAttack | None) -> Data:
    name = tidy_name(spell.name)
    listed = listed_spells().get(fold(name))
    kind = _kind(spell, attack)
    table: Data = {"name": name, "roll": within_limit(spell.level or 0)}
    table |= _cost(draft, name, spell.cost, by_level=bool(listed and listed.cost))
    if kind != "missile":
        table |= _time(draft, name, spell.time) | _resistance(spell)
    table |= _duration(spell)
    if kind in ("missile", "melee", "jet"):
        skill = "brawling" if kind == "melee" else "innate attack"
        table["hit"] = level_to_hit(draft, name, attack.level if attack else None, skill)
    if listed:
        return table
    table |= _aim(draft, table, kind, attack)
    if attack and kind != "blocking" and (effect := _damage(draft, name, kind, attack)):
        table["effects"] = [effect]
        if kind == "area" and "lasts" in table:
            effect["every"] = 1
            template = "{spell} does its damage each second, to whoever is in its area."
            draft.report.assumed("powers", template, spell=name)
        else:  # It is over once it has struck.
            table = {key: each for key, each in table.items() if key not in ("lasts", "upkeep")}
        if kind != "area" and re.search(r"\bexp?\b", f"{attack.damage} {attack.notes[:3]}".lower()):
            table["target"] = "explosion"
    return table


def _kind(spell: SheetSpell, attack: SheetAttack | None) -> str:
    """The spell's class. A sheet calls a jet Regular, and a stat block gives no class."""
    stated = fold(spell.kind)
    if stated.startswith("block"):
        return "blocking"
    if named := re.search("missile|melee|area", stated):
        return named[0]
    if attack is None or not attack.level:
        return "area" if attack and fold(attack.mode) == "area" else "regular"
    if attack.ranged:
        return "missile"
    return "jet" if stated or re.search("jet|breath", fold(attack.title)) else "melee"


def _cost(draft: FighterDraft, name: str, text: str, by_level: bool) -> Data:
    """Read a cost. One like "2 per DR" is skipped if the shipped spell is priced `by_level`."""
    said = plain(text).lower().strip(" #*")
    if said in ("none", "free"):
        return {"cost": 0}
    if magery := re.fullmatch(r"([1-9]\d?) ?(?:-|to) ?(?:\d ?[x\xd7*] ?)?magery.*", said):
        return {"cost": f"{magery[1]}-Magery"}
    figures = [min(int(each), MOST_POINTS) for each in re.findall(r"\d{1,9}", said)]
    if re.fullmatch(r"\d+(?: ?(?:-|to|or|/) ?\d+)*", said):
        least, most = min(figures), max(figures)
        return {"cost": f"{least}-{most}" if 0 < least < most else most}
    if by_level or not said[:1].isdigit():
        return {}
    template = 'a cost of {cost} for {spell}, from "{text}".'
    draft.report.assumed("powers", template, cost=figures[0], spell=name, text=text[:60])
    return {"cost": figures[0]}


def _time(draft: FighterDraft, name: str, text: str) -> Data:
    said = plain(text).lower().strip(" #*")
    least = re.sub(r"(?<=\d) ?(?:-|to) ?\d+", "", said)
    seconds = seconds_in(f"{least} s" if least.isdecimal() else least)
    if said not in ("", "-", "none", "instant") and (not seconds or re.search("/|-|to|per", said)):
        template = '{seconds} s to cast {spell}, from "{text}".'
        draft.report.assumed("powers", template, seconds=seconds or 1, spell=name, text=text[:60])
    return {"seconds": min(seconds, LONGEST)} if seconds and seconds > 1 else {}


def _resistance(spell: SheetSpell) -> Data:
    in_class = re.split(r"\br-|resisted", plain(spell.kind).lower(), maxsplit=1)[1:]
    found = re.search(SCORE, " ".join([plain(spell.resist).lower(), *in_class]))
    return {"resist": spelled_score(found)} if found else {}


def _duration(spell: SheetSpell) -> Data:
    """A duration that is no time, such as "Instant" or "Until awakened", gives no keys."""
    seconds = seconds_in(plain(spell.duration))
    if not seconds:
        return {}
    keys: Data = {"lasts": min(seconds, LONGEST)}
    if said := re.match(r"\d{1,3}\b|half|same|[hs]\b", spell.upkeep.lower()):
        keys["upkeep"] = _UPKEEPS.get(said[0]) or int(said[0])
    return keys


def _aim(draft: FighterDraft, table: Data, kind: str, attack: SheetAttack | None) -> Data:
    """The keys that say whom a spell of this class can be cast on."""
    if kind == "missile":
        figures = missile_figures(draft, attack) if attack else {}
        return {"range": "table"} | {k: figures[k] for k in ("range", "accuracy") if k in figures}
    if kind == "jet" and attack:
        least, most = parse_cost(table.get("cost", 1))
        yards = max(*reaches(attack.reach), (most or least) // max(least, 1), 1)
        template = "{spell} reaches {yards} yards, whatever is spent on it."
        draft.report.assumed("powers", template, spell=table["name"], yards=yards)
        return {"reach": yards}
    usual: dict[str, Data] = {
        "blocking": {"blocking": True},
        "melee": {"target": "touch"},
        "area": {"target": "area", "range": "yard"},
    }
    return usual.get(kind, {"range": "yard"})


def _damage(draft: FighterDraft, name: str, kind: str, attack: SheetAttack) -> Data | None:
    """The spell's own dice. Those of a touch come after the dice of the punch that lands it."""
    said = re.sub(r"(?<=\d) points? (?=[a-z])", " ", plain(attack.damage).lower())
    by_point = re.search(_BY_THE_POINT, said) or re.match(_BY_THE_POINT, attack.notes.lower())
    said = re.sub(_BY_THE_POINT, "", said)
    if kind == "melee" and (own := re.search(r"(?<=\s)\+ ?(\d+d.*)", said)):
        said = own[1]
    elif kind == "melee" and fold(attack.mode) == "punch" and not by_point:
        return None
    if re.fullmatch(r"\d+d(?:[+-]\d+)?", said):
        said += " tox"
        draft.report.assumed("powers", "toxic damage for {spell}, which names no type.", spell=name)
    attack = replace(attack, damage=said, bonus=0, per_die=0)
    damage = worked_out_damage(draft, attack, said, or_fatigue=True)
    if damage is None:
        return None
    effect: Data = {"damage": spelled_damage(damage)}
    if re.search(_IGNORES_DR, fold(attack.notes)):
        effect["ignores_dr"] = True
    if by_point:
        return effect | {"per": int(by_point[1] or 1)}
    return effect | ({"per": 0} if kind == "area" else {})
