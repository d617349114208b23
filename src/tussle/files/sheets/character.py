"""A character as his sheet has him, whichever program wrote it, before any conversion."""

import re
from dataclasses import dataclass, field

from tussle.core.errors import FileError
from tussle.core.spelling import fold
from tussle.files.limits import MAX_ENTRIES, check_count
from tussle.files.sheets.skills import UNARMED, stem
from tussle.files.text import plain

ATTRIBUTES = ("st", "dx", "iq", "ht")
LOCATIONS = (
    "brain",
    "head",
    "eye",
    "neck",
    "torso",
    "vitals",
    "groin",
    "arm",
    "hand",
    "leg",
    "foot",
)
SKULL_DR = 2  # which sheets count in, and the rules add for themselves

_BODY = re.compile(
    r"\b(natural|unarmed|innate|punch|fist|kick|bite|teeth|fang|beak|claw|talon|hoof|hooves|horn"
    r"|tail|tusk|sting(er)?|tentacle|slam|grapple|trample|touch|breath|gaze|knee|elbow|damage"
    r"|brawling|boxing|karate|judo|wrestling)s?\b",
    re.IGNORECASE,
)
_LOCATION_NAMES = {name: name for name in LOCATIONS} | {
    "skull": "brain",
    "face": "head",
    "chest": "torso",
    "body": "torso",
    "feet": "foot",
}


@dataclass
class Attack:
    """One way to use a weapon, or a natural attack."""

    name: str
    damage: str  # such as "sw+1 cut" or "1d+2 imp"
    reach: str = ""
    skill: str = ""
    level: float | None = None
    ranged: bool = False


@dataclass
class Item:
    """Something carried. Only what is `equipped` is to hand."""

    name: str
    weight: float = 0
    equipped: bool = True
    attacks: list[Attack] = field(default_factory=list)
    defence_bonus: int = 0


@dataclass
class Trait:
    name: str
    level: float | None = None
    details: str = ""  # its modifiers and notes

    @classmethod
    def named(cls, title: str, details: str = "") -> "Trait":
        """From a title with the level in it, such as "Enhanced Move 1 (Ground)"."""
        level = re.search(r"[\s+](\d{1,3}(?:\.\d+)?)\s*(?:$|[(\[])", title[:200])
        return cls(title, float(level[1]) if level else None, details)


@dataclass
class Character:
    source: str  # the kind of file, in words
    name: str = ""
    edition: int = 4
    scores: dict[str, float | None] = field(default_factory=dict)
    hp: float | None = None
    wounded: bool = False
    female: bool = False
    speed: float | None = None
    move: float | None = None  # unencumbered in the fourth edition, as it stands in the third
    dodge: float | None = None  # only a third-edition beast's, which no formula gives
    weight: float | None = None
    size: float = 0  # the size modifier
    hexes: float | None = None
    load: float | None = None  # where the sheet gives the total
    skills: dict[str, float | None] = field(default_factory=dict)
    techniques: list[str] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    natural: list[Attack] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    dr: dict[str, int] = field(default_factory=dict)  # against crushing, by LOCATIONS
    split_dr: bool = False
    pd: int = 0
    notes: dict[str, str] = field(default_factory=dict)  # by the scenario key that they are about

    def learn(self, skill: str, level: float | None) -> None:
        """Record a skill. None stands for one that he has, at a level that the file lacks."""
        if typed := re.fullmatch(r"(.+?)[ -]+(\d\d?)", plain(skill)):
            skill, level = typed[1], level or int(typed[2])
        best = max(level or 0, self.skills.get(skill) or 0)
        self.skills[skill] = best or None

    def arm(self, weapon: str, attack: Attack) -> None:
        """Give an attack to the item of that name, which is added if the gear does not list it."""
        if _BODY.search(weapon):
            attack.name = f"{weapon} {attack.name}".strip()
            self.natural.append(attack)
            return
        check_count(len(self.items), MAX_ENTRIES, "items of gear")
        for item in self.items:
            if item.name == weapon or item.name.startswith(f"{weapon} ("):
                item.attacks.append(attack)
                return
        self.items.append(Item(weapon, attacks=[attack]))

    def protect(self, where: str, dr: float | None, *, with_skull: bool = True) -> None:
        """Record DR under a sheet's name for a location. Of a pair of limbs, the first stands."""
        place = location(where)
        if place and dr is not None:
            bone = SKULL_DR if place == "brain" and with_skull else 0
            self.dr.setdefault(place, max(0, int(dr) - bone))

    def protect_as_written(self, where: str, dr: str) -> None:
        """Record DR such as "2*", "1*+2" or "12/5*", where the last figure is for crushing."""
        layers = re.sub(r"\[.*?\]|\(.*?\)|[*\s]", "", dr[:80]).split("+")
        figures = [re.match(r"\d{1,6}", layer.split("/")[-1]) for layer in layers]
        if location(where) and any(figures):
            self.split_dr |= "/" in dr
            self.protect(where, sum(int(figure[0]) for figure in figures if figure))

    def protect_all(self, dr: str) -> None:
        """Record one DR for the whole body."""
        self.protect_as_written("torso", dr)
        self.dr = dict.fromkeys(LOCATIONS, self.dr["torso"]) if self.dr else {}

    def check(self) -> None:
        """Refuse a sheet that would make a fighter who only looks right."""
        missing = [key.upper() for key in ATTRIBUTES if key not in self.scores]
        if missing or all(score is None for score in self.scores.values()):
            raise FileError(
                f"This {self.source} has no {' or '.join(missing or ['attributes'])}."
                " A fighter needs ST, DX, IQ and HT: add them and save it again."
            )
        blank = [name for name, level in self.skills.items() if level is None]
        vital = [name for name in blank if stem(name) in UNARMED]
        if vital or len(blank) == len(self.skills) > 2:
            raise FileError(
                f"This {self.source} gives no level for {(vital or blank)[0][:40] or 'its skills'}."
                " Export it again from the program that made it, or write the level: Brawling-12."
            )


def location(name: str) -> str | None:
    word = re.sub(r"^(left|right|fore|hind|front|rear|mid|\W)+", "", fold(name[:40]))
    return _LOCATION_NAMES.get(word) or _LOCATION_NAMES.get(word.removesuffix("s"))


def relative_level(scores: dict[str, float | None], relative: str) -> float | None:
    """The level that "DX+2" comes to."""
    found = re.fullmatch(r"(st|dx|iq|ht)([+-]\d{1,2})?", relative.lower().replace(" ", ""))
    score = scores.get(found[1]) if found else None
    return score + int(found[2] or 0) if found and score is not None else None
