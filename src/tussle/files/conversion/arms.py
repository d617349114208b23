"""A character's weapons and shield, in the terms of a close-combat scenario."""

import re
from dataclasses import dataclass

from tussle.close_combat.scenario.catalogue import damage_for, shipped
from tussle.core.dice import MAX_DICE, parse_dice
from tussle.core.ruleset import Data
from tussle.core.spelling import fold
from tussle.files.sheets.character import Attack, Character, Item
from tussle.files.sheets.skills import WEAPON_SKILLS, skill_key, stem
from tussle.files.text import plain, tidy_name

MAX_WEAPONS = 40

_FIREARMS = ("pistol", "long gun")
_MISSILES = (*_FIREARMS, "bow", "crossbow")
_LONG_GUN = r"rifle|carbine|musket|shotgun|smg|machine gun|light auto"
_READIED_LIKE = {
    "bow": "bow",
    "crossbow": "crossbow",
    "axe/mace": "axe",
    "two handed axe/mace": "axe",
}
_SHIELDS = ("buckler", "small", "medium", "large")  # by the fourth edition's Defense Bonus
_DAMAGE = re.compile(
    r"(?:(?P<base>thr|sw)[a-z]*|(?P<dice>\d{0,2})d6?)(?: ?(?P<add>[+-] ?\d{1,3}))?(?![\dx\xd7])"
)


@dataclass(frozen=True)
class Weapon:
    name: str
    form: str | Data  # its name in the catalogue, or its own table
    skill: str
    level: int | None
    hands: int
    ranged: bool


@dataclass(frozen=True)
class Damage:
    base: str  # "thr", "sw", or dice
    add: int
    harm: str

    def __str__(self) -> str:
        return f"{self.base}{self.add:+d}" if self.add else self.base


def basic_damage(st: int) -> tuple[str, str]:
    return damage_for(shipped()["base"], max(st, 0))


def read_damage(text: str) -> Damage | None:
    """Dice and a kind of harm that the rules have, or else nothing."""
    text = plain(text).lower()
    amount = _DAMAGE.search(text)
    harm = re.search(r"(?<![a-z])(cr|cut|imp|pi)(?:ushing|ting|aling|ercing|u)?\b", text)
    if not amount or not harm or not 0 < int(amount["dice"] or 1) <= MAX_DICE:
        return None
    base = amount["base"] or f"{amount['dice'] or 1}d"
    return Damage(base, int((amount["add"] or "0").replace(" ", "")), harm[1])


def shield_size(item: Item) -> str | None:
    name = fold(item.name)
    if not re.search(r"\b(shield|buckler)\b", name):
        return None
    size = re.search(r"\b(small|medium|large)\b", name)
    if size:
        return size[1]
    if item.defence_bonus > 0:
        return _SHIELDS[min(item.defence_bonus, 3)]
    if "buckler" in name or "light" in name:
        return "buckler"
    return "small" if item.attacks or name == "shield" else None


def as_weapon(item: Item, character: Character, skills: dict[str, int]) -> Weapon | None:
    """The catalogue's weapon of that name, or else one made from the sheet's own figures."""
    name = tidy_name(item.name)
    listed = shipped()["weapon"].get(stem(name))
    melee = [attack for attack in item.attacks if not attack.ranged]
    attacks = [attack for attack in melee or item.attacks if read_damage(attack.damage)]
    best = max(attacks, key=lambda attack: attack.level or 0, default=Attack("", ""))
    level = int(best.level) if best.level and best.level > 0 else None
    skill = _skill(name, best, skills)
    kind, hands, _ = WEAPON_SKILLS.get(stem(skill), ("club", 1, ""))
    if listed and not (attacks and listed["kind"] in _FIREARMS):
        ranged = listed["kind"] in _MISSILES
        skill = listed.get("skill", skill)
        return Weapon(name, stem(name), skill, level, listed.get("hands", 1), ranged)
    if not name or not attacks or (not melee and kind not in _MISSILES):
        return None
    if kind == "pistol" and re.search(_LONG_GUN, f"{skill} {name}".lower()):
        kind, hands = "long gun", 2
    # The modes that need another skill are another way to hold it.
    attacks = [attack for attack in attacks if attack.skill == best.skill]
    blows = list(dict.fromkeys(_blow(attack, kind, character) for attack in attacks))[:12]
    if kind in ("sword", "club") and all(_reach(attack.reach)[-1:] > [1] for attack in attacks):
        kind = "long"
    elif kind == "sword" and all(" cr" in blow for blow in blows):
        kind = "club"
    skill = skill or name.lower()
    form: Data = {"name": name, "kind": kind, "skill": skill, "attacks": blows}
    form |= {"hands": hands} if hands > 1 else {}
    if like := _READIED_LIKE.get(stem(skill)):
        form["ready"] = shipped()["weapon"][like]["ready"]
    return Weapon(name, form, skill, level, hands, kind in _MISSILES)


def _skill(name: str, attack: Attack, skills: dict[str, int]) -> str:
    """The skill that the sheet names, or else the one that the weapon's name or level points to."""
    stated = skill_key(attack.skill)
    if stem(stated) not in WEAPON_SKILLS:
        matches = (key for key, row in WEAPON_SKILLS.items() if re.search(row[2], name.lower()))
        stated = skill_key(next(matches, ""))
    his = [key for key in skills if stem(key) in WEAPON_SKILLS]
    if stated:
        alike = [key for key in his if stem(key) == stem(stated)]
        long_gun = bool(re.search(_LONG_GUN, name.lower()))
        alike.sort(key=lambda key: (skills[key] != attack.level, ("pistol" in key) == long_gun))
        return alike[0] if alike and stated not in skills else stated
    fitting = (key for key in his if (WEAPON_SKILLS[stem(key)][0] in _MISSILES) == attack.ranged)
    return next((key for key in fitting if skills[key] == attack.level), "")


def _blow(attack: Attack, kind: str, character: Character) -> str:
    damage = read_damage(attack.damage)
    assert damage
    if kind in _FIREARMS:
        return f"{damage} bullet"
    harm = "imp" if damage.harm == "pi" else damage.harm
    reach = _reach(attack.reach) if kind not in _MISSILES else []
    span = "-".join(dict.fromkeys(str(each or "C") for each in reach[:1] + reach[-1:]))
    blow = f"{_by_strength(damage, attack, character)} {harm}"
    return f"{blow}, reach {span}" if span not in ("", "1") else blow


def _by_strength(damage: Damage, attack: Attack, character: Character) -> Damage:
    """Dice that a sheet has worked out, back as thrust or swing, so that they follow his ST."""
    if damage.base in ("thr", "sw") or attack.ranged:
        return damage
    mode = attack.name.lower()
    swung = "sw" in mode or ("thr" not in mode and damage.harm in ("cut", "cr"))
    thrown, add = parse_dice(basic_damage(int(character.scores["st"] or 0))[swung])
    if damage.base != f"{thrown.low}d":
        return damage
    return Damage("sw" if swung else "thr", damage.add - add, damage.harm)


def _reach(text: str) -> list[int]:
    """The distances in "C,1", "C-2" or "1,2*", in order, where 0 is close combat."""
    marks = re.findall(r"(?<![a-z\d])(c|\d\d?)(?![a-z\d])", text.lower())
    return sorted(0 if mark == "c" else int(mark) for mark in marks)
