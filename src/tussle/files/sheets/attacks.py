"""An attack as a sheet writes it, and the reading of its damage."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from tussle.files.sheets.values import number, whole
from tussle.files.text import plain

HARMS = {
    "cr": r"cr(?:u(?:sh(?:ing)?)?)?",
    "cut": r"cut(?:ting)?",
    "imp": r"imp(?:al(?:e|ing))?",
    "pi-": r"pi-|small pierc\w+",
    "pi++": r"pi\+\+|huge pierc\w+",
    "pi+": r"pi\+|large pierc\w+",
    "pi": r"pi|pierc\w+|bullet",
    "burn": r"burn(?:ing)?|tbb",
    "cor": r"cor(?:r|rosion|rosive)?",
    "tox": r"tox(?:ic)?",
}
# What a scenario calls each of them.
HARM_NAMES = {
    "cr": "crushing",
    "cut": "cutting",
    "imp": "impaling",
    "pi": "piercing",
    "pi-": "small piercing",
    "pi+": "large piercing",
    "pi++": "huge piercing",
    "burn": "burning",
    "cor": "corrosive",
    "tox": "toxic",
}
HARM = rf"(?<![a-z])(?:{'|'.join(HARMS.values())})(?![a-z])"
# The usual heading of each figure in a table of weapons, which programs also use as its tag.
_HEADINGS = {
    "reach": "reach",
    "strength": "st",
    "accuracy": "acc",
    "range": "range",
    "rate": "rof",
    "shots": "shots",
    "bulk": "bulk",
    "recoil": "rcl",
}
_MOST_PARRY_MODIFIER = 2  # a staff's; any score is higher
_TERM = r"(?:\d{0,3}d6?(?![a-wyz])|\d{1,4})"
_AMOUNT = re.compile(
    rf"(?<![\w+-])(?:(?P<base>thr(?:ust)?|sw(?:ing)?)(?![a-z])|(?P<first>{_TERM}))"
    rf"(?P<more>(?: ?:?[+-] ?{_TERM})*+)"
    r"(?: ?[x\xd7*] ?(?P<times>\d{1,3})(?P<last>[+-]\d{1,3})?)?"
    r"(?: ?\((?P<each>[+-]\d) per die\))?(?: ?\((?P<divisor>\d{0,3}\.?\d{1,3}|\u221e|inf)\))?"
)


@dataclass
class SheetAttack:
    """One way to use a weapon or a part of the body. Its figures are text, as on the sheet."""

    mode: str  # such as "Swung"
    damage: str  # such as "sw+1 cut" or "1d+2(2) imp"
    reach: str = ""
    skill: str = ""
    level: float | None = None
    ranged: bool = False
    owner: str = ""  # the weapon, trait or spell that it belongs to
    swung: bool | None = None  # None if the sheet does not say
    bonus: int = 0  # added to the damage, if `damage` does not include it
    per_die: int = 0
    unrolled: bool = False  # the sheet rates other attacks, but has no roll to hit for this
    worn: bool = False  # its owner is gear that only adds to a punch or a kick
    parry: str = ""  # the weapon's modifier, such as "-1", "0U" or "No"
    printed_parry: str = ""  # the character's score with it, such as "11U"
    printed_block: str = ""
    strength: str = ""
    accuracy: str = ""
    range: str = ""
    rate: str = ""
    shots: str = ""
    bulk: str = ""
    snap_shot: str = ""
    recoil: str = ""
    notes: str = ""
    modifiers: list[str] = field(default_factory=list)  # of the trait that it belongs to

    def __post_init__(self) -> None:
        # A blank that the sheet's maker never filled in, such as [Description], names nothing.
        if re.fullmatch(r"\[.*\]|@.*@|%.*%", self.mode):
            self.mode = ""

    def take_figures(self, under: Callable[[str], str]) -> None:
        """Read reach, range and the like. `under` gives the text under one of their headings."""
        for key, heading in _HEADINGS.items():
            setattr(self, key, under(heading))

    def take_parry(self, text: str) -> None:
        """Read a field that holds either the Parry score or the weapon's modifier to it."""
        if (number(text) or 0) > _MOST_PARRY_MODIFIER and not text.startswith("+"):
            self.printed_parry = text
        else:
            self.parry = text

    @property
    def parry_modifier(self) -> int | None:
        return whole(number(self.parry))

    @property
    def parry_score(self) -> int | None:
        return whole(number(self.printed_parry)) or None

    @property
    def block_score(self) -> int | None:
        return whole(number(self.printed_block)) or None

    @property
    def unbalanced(self) -> bool:
        return bool(re.search(r"(?i)\du", f"{self.parry} {self.printed_parry}"))

    @property
    def fencing(self) -> bool:
        return bool(re.search(r"(?i)\df", f"{self.parry} {self.printed_parry}"))

    @property
    def thrown(self) -> bool:
        said = "throw" in f"{self.mode} {self.skill}".lower()
        return self.ranged and (said or self.shots.upper().startswith("T"))

    @property
    def follows(self) -> bool:
        """Whether it is a follow-up, which lands only when another attack does."""
        return bool(re.search("follow.?up", " ".join([self.mode, *self.modifiers]).lower()))

    @property
    def title(self) -> str:
        same = self.mode.lower() in ("", self.owner.lower())
        return self.owner if same else f"{self.owner}, {self.mode}".removeprefix(", ")


class WrittenDamage(NamedTuple):
    base: str  # "thr" or "sw", to which the dice and the add are added; or ""
    dice: int
    add: int
    harm: str  # a key of HARMS, or "" for any other
    divisor: float = 1
    per_die: int = 0
    rest: str = ""  # what else the text says


def harm_in(text: str) -> str:
    found = re.search(HARM, text.lower())
    return next((key for key in HARMS if found and re.fullmatch(HARMS[key], found[0])), "")


def read_damage(text: str) -> WrittenDamage | None:
    """The first amount in a text, and the type beside it. With no amount, there is no damage."""
    text = plain(text[:200]).lower()
    found = _AMOUNT.search(text)
    if not found:
        return None
    dice = add = per_die = 0
    terms = f"+{found['first'] or 0}{found['more']}".replace(" ", "")
    for each, sign, count, die in re.findall(r"(:?)([+-])(\d*)(d6?)?", terms):
        amount = int(sign + (count or "1"))
        if die:
            dice += amount
        elif each:
            per_die += amount
        else:
            add += amount
    times = int(found["times"] or 1)
    divisor = found["divisor"] or "1"
    rest = f"{text[: found.start()]} {text[found.end() :]}".strip()
    typed = re.match(rf"(?:\[[^\]]*\] ?)?({HARM})", rest)
    return WrittenDamage(
        "sw" if (found["base"] or "").startswith("sw") else "thr" if found["base"] else "",
        dice * times,
        add * times + int(found["last"] or 0),
        harm_in(typed[1]) if typed else "",
        100 if divisor in ("\u221e", "inf") else float(divisor) or 1,
        per_die + int(found["each"] or 0),
        (rest[: typed.start(1)] + rest[typed.end() :] if typed else rest).strip(" ,.;~*"),
    )
