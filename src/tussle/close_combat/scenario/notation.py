"""How weights, attacks and parts of the body are written in a scenario."""

import re
from typing import NamedTuple

from tussle.close_combat.engine.state.gear import Harm
from tussle.core.dice import parse_dice

_TRUNK = ("torso", "abdomen", "vitals", "groin")
_ARMS = ("arm", "off arm")
_HANDS = ("hand", "off hand")
_LEGS = ("leg", "knee")
_FACE = ("jaw", "nose")
# What armor can be said to cover, broadest first, so that the narrower has the last word.
AREAS: dict[str, tuple[str, ...]] = {
    "all": (*_TRUNK, *_ARMS, *_HANDS, *_LEGS, *_FACE, "foot", "neck", "head", "brain"),
    "body": (*_TRUNK, *_ARMS, *_LEGS),
    "torso": _TRUNK,
    "head": ("head", "brain", *_FACE),
    "skull": ("head", "brain"),
    "face": _FACE,
    "eyes": ("eye",),
    "neck": ("neck",),
    "vitals": ("vitals",),
    "groin": ("groin",),
    "arms": _ARMS,
    "hands": _HANDS,
    "legs": _LEGS,
    "feet": ("foot",),
}

_POUNDS_IN = {
    **dict.fromkeys(("", "#", "lb", "lbs", "pound", "pounds"), 1.0),
    **dict.fromkeys(("kg", "kgs", "kilo", "kilos", "kilograms"), 2.20462262),
    **dict.fromkeys(("ton", "tons", "tn"), 2000.0),
    "oz": 1 / 16,
    "g": 0.00220462262,
}
_WEIGHT = re.compile(r"(\d[\d,. ]{0,24}?|\.\d{1,9})\s*([a-z]*|#)\.?")
_HARMS = {harm.value: harm for harm in Harm} | {
    "cr": Harm.CRUSHING,
    "cut": Harm.CUTTING,
    "imp": Harm.IMPALING,
}
_ATTACK = (
    r"(?:(?P<base>thr|sw)[a-z]*\s*(?P<add>[+-]\s*\d{1,3})?|(?P<dice>[\dd+\- ]+?))"
    rf"\s+(?P<harm>{'|'.join(_HARMS)})"
    r"(?:\s*,\s*reach\s+(?P<near>c|\d{1,2})(?:\s*[-,]\s*(?P<far>\d{1,2}))?)?"
    r"(?:\s*,\s*max\s+(?P<most>[\dd+\- ]+))?"
)


def pounds(value: object) -> object:
    """A weight like `1,200 lb`, `135#` or `68 kg`, in pounds. Numbers pass through."""
    if not isinstance(value, str):
        return value
    match = _WEIGHT.fullmatch(" ".join(value.lower().split()))
    if match is None or match[2] not in _POUNDS_IN:
        raise ValueError(f'{value[:40]!r} is not a weight. Write it like 200, "200 lb" or "91 kg".')
    number = match[1].strip()
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d+)?", number):
        number = re.sub("[, ]", "", number)
    elif not re.fullmatch(r"\d*[.,]?\d+", number):
        raise ValueError(f"The digits of {value[:40]!r} are unclear. Write them like 1200 or 68.5.")
    return round(float(number.replace(",", ".")) * _POUNDS_IN[match[2]], 6)


class WrittenAttack(NamedTuple):
    base: str  # "thr", "sw", or "" for dice of its own
    damage: str  # what is added to the base
    harm: Harm
    reach: tuple[int, int] | None
    most: int  # 0 for no cap


def parse_attack(text: str) -> WrittenAttack:
    match = re.fullmatch(_ATTACK, re.sub("[\u2013\u2014\u2212]", "-", text.strip().lower()[:100]))
    if match is None:
        raise ValueError(
            f'{text[:60]!r} is not an attack. Write it like "sw+1 cut", "2d bullet" or'
            ' "thr imp, reach C-1, max 1d+2".'
        )
    reach = None
    if match["near"]:
        near = 0 if match["near"] == "c" else int(match["near"])
        reach = (near, max(near, int(match["far"] or near)))
    damage = match["dice"] or match["add"] or "0"
    parse_dice(damage)
    cap, add = parse_dice(match["most"] or "0")
    return WrittenAttack(match["base"] or "", damage, _HARMS[match["harm"]], reach, cap.high + add)


def check_attack(text: str) -> str:
    parse_attack(text)
    return text
