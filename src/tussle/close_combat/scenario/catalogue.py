"""The base-game numbers and the gear catalogue, with a scenario's replacements laid over them."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tussle.close_combat.engine.state.body import LOCATIONS
from tussle.close_combat.engine.state.gear import (
    Armour,
    Attack,
    Damage,
    Harm,
    Kind,
    Motion,
    WeaponType,
)
from tussle.close_combat.scenario.notation import AREAS, WrittenAttack, parse_attack
from tussle.close_combat.scenario.schema import ArmorForm, WeaponForm
from tussle.core.dice import parse_dice
from tussle.core.errors import Place, ScenarioError, TussleError
from tussle.core.spelling import fold, lookup

_SKILLS = {
    Kind.SWORD: "broadsword",
    Kind.CLUB: "axe/mace",
    Kind.POLE: "polearm",
    Kind.LONG: "two-handed sword",
    Kind.PISTOL: "guns",
    Kind.LONG_GUN: "guns",
}
_FIST_LOADS = {Kind.SWORD: 2, Kind.PISTOL: 2, Kind.FIST_LOAD: 1, Kind.KNUCKLES: 1}
_RANGED = (Kind.PISTOL, Kind.LONG_GUN, Kind.CROSSBOW, Kind.BOW)
_SHORT = (Kind.KNIFE, Kind.BLACKJACK, Kind.GARROTE)
_SHOT_RANGE = 100
_HANDY = re.compile(r"hatchet|tomahawk|short ?sword|club|cudgel|baton|truncheon")
_LEAST: dict[str | int, int] = {
    "knockback_per": 1, "move": 0, "shield": 0, "skull_dr": 0, "encumbrance": 0, "load_limit": 0,
}  # fmt: skip


@cache
def shipped() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("base.toml").read_text(encoding="utf-8"))


def spelled(word: str, known: Mapping[str, object], what: str, place: Place) -> str:
    try:
        return lookup(word, known, what)
    except TussleError as error:
        raise ScenarioError(str(error), place) from None


def damage_from(text: str) -> Damage:
    return Damage(*parse_dice(text))


def damage_for(base: Mapping[str, Any], st: int) -> tuple[str, str]:
    """Thrust and swing, from the highest row of the table that this ST reaches."""
    thrust, swing = base["damage"][max((row for row in base["damage"] if int(row) <= st), key=int)]
    return thrust, swing


def base_numbers(given: Mapping[str, Any]) -> dict[str, Any]:
    merged: dict[str, Any] = _laid_over(shipped()["base"], given, ("base",))
    return merged


def _laid_over(usual: Any, given: Any, place: Place) -> Any:
    """`given` in place of `usual`, provided that it has the same shape."""
    if isinstance(usual, dict) and isinstance(given, dict):
        merged = dict(usual)
        for word, value in given.items():
            new_row = place[-1] == "damage" and word.isdecimal() and len(word) < 6
            key = word if new_row else spelled(word, usual, "key", (*place, word))
            merged[key] = _laid_over(usual.get(key, ["0", "0"]), value, (*place, word))
        return merged
    if isinstance(usual, list) and isinstance(given, list) and len(given) == len(usual):
        return [
            _laid_over(*pair, (*place, at))
            for at, pair in enumerate(zip(usual, given, strict=True))
        ]
    if isinstance(usual, str) and isinstance(given, str):
        if "damage" not in place:
            return spelled(given, shipped()["base"]["to_hit"], "location", place)
        try:
            parse_dice(given)
        except ValueError as error:
            raise ScenarioError(str(error), place) from None
        return given
    number = (int, float) if place[-1] == "move" else (int,)
    least = next((_LEAST[key] for key in place if key in _LEAST), -1000)
    if type(usual) in number and type(given) in number:
        if not least <= given <= 1000:
            raise ScenarioError(f"That will not do. Give a number from {least} to 1000.", place)
        return given
    raise ScenarioError(f"{repr(given)[:60]} will not do. It must be like {usual!r:.80}.", place)


class Catalogue:
    """The gear that a scenario can name. Only what is asked for gets built."""

    def __init__(self, weapons: Iterable[WeaponForm], armour: Iterable[ArmorForm]) -> None:
        self._weapons: dict[str, Any] = dict(shipped()["weapon"])
        self._armour: dict[str, Any] = dict(shipped()["armor"])
        self._weapons |= {form.name.lower(): form for form in weapons}
        self._armour |= {form.name.lower(): form for form in armour}
        self.in_play: dict[str, WeaponType] = {}
        self._forms: dict[str, WeaponForm] = {}

    def weapon(self, given: str | WeaponForm, place: Place = ()) -> WeaponType:
        """Weapons are known by name, so a second kind with the same name gets a number."""
        if isinstance(given, str):
            if given in self.in_play:
                return self.in_play[given]
            name = spelled(given, self._weapons, "weapon", place)
            entry = self._weapons[name]
            given = WeaponForm.read({"name": name, **entry}) if isinstance(entry, dict) else entry
        name, number = given.name, 1
        while self._forms.setdefault(fold(name), given) != given:
            number += 1
            name = f"{given.name} {number}"
        if name not in self.in_play:
            self.in_play[name] = _weapon(name, given)
        return self.in_play[name]

    def armour(self, given: str | ArmorForm, place: Place) -> Armour:
        if isinstance(given, str):
            name = spelled(given, self._armour, "armor", place)
            entry = self._armour[name]
            given = ArmorForm.read({"name": name, **entry}) if isinstance(entry, dict) else entry
        return Armour(
            given.name,
            coverage([part for area in given.covers for part in AREAS[area]]),
            given.pd,
            given.dr,
            given.pd if given.impaling_pd is None else given.impaling_pd,
            given.dr if given.impaling_dr is None else given.impaling_dr,
            given.rigid,
            given.loose,
            given.cloth,
            given.handles,
        )


def weapon_skills() -> list[str]:
    """The skills that the catalogue's weapons are used with."""
    tables = shipped()["weapon"].items()
    weapons = [_weapon(name, WeaponForm.read({"name": name} | table)) for name, table in tables]
    return sorted({weapon.skill for weapon in weapons if weapon.attacks})


def coverage(parts: list[str]) -> int:
    return sum(1 << LOCATIONS[part].index for part in set(parts))


def _weapon(name: str, form: WeaponForm) -> WeaponType:
    kind = Kind(form.kind)
    attacks = [parse_attack(text) for text in form.attacks]
    ranged = kind in _RANGED
    usual = (
        (0, _SHOT_RANGE)
        if ranged
        else (0, 0)
        if kind in _SHORT
        else (1, 2 if kind is Kind.LONG else 1)
    )
    reaches = [usual if ranged else attack.reach or usual for attack in attacks]
    sharp = any(attack.harm in (Harm.CUTTING, Harm.IMPALING) for attack in attacks)
    weapon = WeaponType(
        name=name,
        kind=kind,
        skill=(form.skill or _SKILLS.get(kind, kind.value)).lower(),
        default=form.default,
        two_handed=form.hands == 2,
        min_st=form.min_st,
        ready=form.ready,
        fist_load=_FIST_LOADS.get(kind, 0) if form.fist_load is None else form.fist_load,
        reach=max((far for _, far in reaches), default=0),
        bladed=sharp and kind in (Kind.KNIFE, Kind.SWORD),
        ranged=ranged,
        parries=kind in (Kind.KNIFE, Kind.SWORD, Kind.CLUB, Kind.POLE, Kind.LONG),
        energy=form.energy,
        tied=form.tied,
        fits_knuckles=form.fits_knuckles,
        handy=form.hands == 1 and bool(_HANDY.search(f"{name} {form.skill}".lower())),
    )
    for attack, (near, far) in zip(attacks, reaches, strict=True):
        if kind is Kind.BLACKJACK:
            weapon.attacks.append(_blow(weapon, attack, 0, 1))  # against the helpless only
        weapon.attacks.append(_blow(weapon, attack, near, far))
    weapon.attacks.extend(_close_blows(weapon))
    return weapon


def _blow(weapon: WeaponType, attack: WrittenAttack, near: int, far: int) -> Attack:
    swung = attack.base == "sw" or (not attack.base and attack.harm is Harm.CUTTING)
    motion = Motion.SHOT if weapon.ranged else Motion.SWING if swung else Motion.THRUST
    damage = damage_from(attack.damage)
    return Attack(
        motion.value,
        motion,
        damage.add if attack.base else 0,
        attack.harm,
        near,
        far,
        weapon,
        fixed=None if attack.base else damage,
        most=attack.most,
    )


def _close_blows(weapon: WeaponType) -> list[Attack]:
    """What a one-hex weapon can do when there is no room for its ordinary blows."""
    if weapon.reach != 1 or weapon.kind not in (Kind.SWORD, Kind.CLUB):
        return []
    blows = [
        replace(swing, name="wrap", near=0, far=0, cramped=True, wraps=True)
        for swing in weapon.attacks
        if swing.motion is Motion.SWING
    ]
    if weapon.kind is Kind.SWORD:
        blows += [
            Attack("draw cut", Motion.SWING, -3, Harm.CUTTING, 0, 0, weapon, cramped=True),
            Attack("tip", Motion.THRUST, -3, Harm.IMPALING, 0, 0, weapon, cramped=True),
            Attack("pommel", Motion.THRUST, -2, Harm.CRUSHING, 0, 0, weapon, cramped=True),
        ]
    return blows
