"""How weights, attacks and parts of the body are written in a scenario."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from tussle.close_combat.engine.state.gear import CALIBRES, Damage, Harm
from tussle.core.dice import parse_dice
from tussle.core.spelling import fold

Figure = TypeVar("Figure")

_TRUNK = ("torso", "abdomen", "vitals", "groin")
_ARMS = ("arm", "off arm")
_HANDS = ("hand", "off hand")
_LEGS = ("leg", "knee")
_FACE = ("face", "jaw", "nose")
# What armor can cover, broadest first, so that a narrower area overrides a broader one.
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
HARM_WORDS = {harm.value: harm for harm in Harm} | {
    "cr": Harm.CRUSHING,
    "cut": Harm.CUTTING,
    "imp": Harm.IMPALING,
    "pi": Harm.BULLET,
    "piercing": Harm.BULLET,
    "pi-": Harm.SMALL_PIERCING,
    "pi+": Harm.LARGE_PIERCING,
    "pi++": Harm.HUGE_PIERCING,
    "burn": Harm.BURNING,
    "fire": Harm.BURNING,
    "cor": Harm.CORROSIVE,
    "corrosion": Harm.CORROSIVE,
    "acid": Harm.CORROSIVE,
    "tox": Harm.TOXIC,
    "poison": Harm.TOXIC,
}
_DIVISOR = r"\(\s*(?P<divisor>\d{1,3}(?:\.\d{1,2})?)\s*\)"
_HARM = rf"(?P<harm>{'|'.join(map(re.escape, HARM_WORDS))})"
_AMOUNT = r"(?:(?P<base>thr|sw)[a-z]*\s*(?P<add>[+-]\s*\d{1,3})?|(?P<dice>[\dd+\- ]+?))"
_DAMAGE = rf"{_AMOUNT}(?:\s*{_DIVISOR}\s*|\s+){_HARM}"
_OPTION = (
    r"reach\s+(?P<reach>(?:c|\d{1,2})(?:\s*[-,]\s*\d{1,2})*)"
    r"|max\s+(?P<most>[\dd+\- ]+)"
    r"|(?P<motion>swing|thrust)"
    r"|skill\s*(?P<bonus>[+-]\s*\d{1,2})"
    r"|(?:tag|tagged)\s+(?P<tag>.+)|(?P<spectral>affects (?:in)?substantial)"
    r"|then\s+(?P<then>.+)"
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
    damage: Damage  # what is added to the base
    harm: Harm
    divisor: float = 1.0
    reach: tuple[int, int] | None = None
    most: int = 0  # 0 for no cap
    motion: str = ""
    bonus: int = 0
    tags: frozenset[str] = frozenset()
    then: "WrittenAttack | None" = None


def parse_attack(text: str) -> WrittenAttack:
    damage, *options = re.split(r"\s*,\s*(?=[a-z])", _plain(text))
    attack = _damage(damage, text)
    for option in options:
        said = re.fullmatch(_OPTION, option)
        if said is None:
            raise ValueError(
                f"{option[:40]!r} is not part of an attack. After the damage may come"
                ' "reach C-1", "max 1d+2", "swing", "thrust", "skill +1", "tag silver" and'
                ' "then 1d tox".'
            )
        if said["reach"]:
            hexes = [
                0 if each == "c" else int(each) for each in re.findall(r"c|\d+", said["reach"])
            ]
            attack = attack._replace(reach=(hexes[0], max(hexes)))
        elif said["most"]:
            cap, add = parse_dice(said["most"])
            attack = attack._replace(most=cap.high + add)
        elif said["motion"]:
            attack = attack._replace(motion=said["motion"])
        elif said["bonus"]:
            attack = attack._replace(bonus=int(said["bonus"].replace(" ", "")))
        elif tag := said["tag"] or said["spectral"]:
            attack = attack._replace(tags=attack.tags | {fold(tag)})
        else:
            attack = attack._replace(then=_damage(said["then"], text))
    return attack


def parse_damage(text: str) -> WrittenAttack:
    """Dice, a divisor and a type, with none of an attack's options."""
    return _damage(_plain(text), text)


def parse_type(text: str) -> tuple[Harm, float] | None:
    """A type of damage and its armour divisor, from text like `(2) cut`. None if it is not one."""
    said = re.fullmatch(rf"(?:{_DIVISOR}\s*)?{_HARM}", _plain(text))
    divisor = float(said["divisor"] or 1) if said else 0
    return (HARM_WORDS[said["harm"]], divisor) if said and divisor else None


def damage_from(text: str) -> Damage:
    return Damage(*parse_dice(text))


def _plain(text: str) -> str:
    return re.sub("[\u2013\u2014\u2212]", "-", text.strip().lower()[:200])


def _damage(words: str, whole: str) -> WrittenAttack:
    match = re.fullmatch(_DAMAGE, words)
    if match is None or not float(match["divisor"] or 1):
        raise ValueError(
            f'{whole[:60]!r} is not an attack. Write it like "sw+1 cut", "2d (2) pi" or'
            ' "thr imp, reach C-1, max 1d+2".'
        )
    damage = damage_from(match["dice"] or match["add"] or "0")
    divisor = float(match["divisor"] or 1)
    return WrittenAttack(match["base"] or "", damage, HARM_WORDS[match["harm"]], divisor)


def harm_named(word: str) -> Harm | None:
    """The type of damage that a word such as `cutting`, `pi+` or `fire` names, if it names one."""
    return HARM_WORDS.get(_plain(word)) or HARM_WORDS.get(fold(word))


def by_harm(figures: Mapping[str, Figure]) -> dict[Harm, Figure]:
    """A figure for piercing holds for every calibre that has no figure of its own."""
    named = {harm: each for word, each in figures.items() if (harm := harm_named(word))}
    return (dict.fromkeys(CALIBRES, named[Harm.BULLET]) if Harm.BULLET in named else {}) | named


@lru_cache(maxsize=1024)
def skill_stem(skill: str) -> str:
    """A skill's name without its speciality or tech level."""
    return fold(re.sub(r"\(.*|/tl\S*", "", skill.lower()))


def check_attack(text: str) -> str:
    parse_attack(text)
    return text
