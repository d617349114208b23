"""A character with the figures that the sheet has, before any conversion."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from tussle.core.errors import FileError
from tussle.core.notes import ImportReport
from tussle.files.limits import MAX_ENTRIES, check_count
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.nodes import JsonNode, SheetNode, XmlNode
from tussle.files.sheets.origins import Origin, Origins, SheetFigure
from tussle.files.sheets.protection import (
    ALL_BUT_EYES,
    SKULL_DR,
    DrLayer,
    Protection,
    bone_of,
    location,
)
from tussle.files.sheets.skills import UNARMED, stem
from tussle.files.sheets.spells import SheetSpell
from tussle.files.sheets.traits import SheetTrait
from tussle.files.sheets.values import number, whole
from tussle.files.text import plain

ATTRIBUTES = ("st", "dx", "iq", "ht")
_PRINTED = ("dodge", "parry", "block", "db", "fp", "will", "per")

_OF_THE_BODY = re.compile(
    r"\b(natural|unarmed|innate|punch|fist|kick|bite|teeth|fang|beak|claw|talon|hoof|hooves|horn"
    r"|tail|tusk|sting(er)?|tentacle|slam|grapple|trample|touch|breath|gaze|knee|elbow|damage|gore"
    r"|butt|peck|paw|pincer|mandible|striker|spit|pseudopod|coil|antler|wing"
    r"|brawling|boxing|karate|judo|wrestling)s?\b",
    re.IGNORECASE,
)


@dataclass
class Item:
    """Something carried. Only what is `equipped` is to hand."""

    name: str
    weight: float = 0
    equipped: bool = True
    attacks: list[SheetAttack] = field(default_factory=list)
    defence_bonus: int = 0
    count: float = 1
    notes: str = ""
    folder: bool = False  # it only holds other items, whatever it is called


@dataclass
class NamedArmour:
    """A piece that a stat block names, with its figures if it gives any."""

    name: str
    pd: int | None = None
    dr: int | None = None
    covers: list[str] = field(default_factory=list)  # of LOCATIONS; if empty, its name tells
    against: dict[str, int] = field(default_factory=dict)  # its DR by type of damage, if another
    impaling_pd: int | None = None
    flexible: bool = False  # its DR has a star


@dataclass
class Printed:
    """Figures that the rules could work out, as the sheet prints them. None is "not printed"."""

    dodge: int | None = None  # with encumbrance taken off
    parry: int | None = None
    block: int | None = None
    db: int | None = None  # the Defense Bonus of the shield
    db_included: bool | None = None  # whether the three defences count it, if the sheet says
    fp: int | None = None
    will: int | None = None
    per: int | None = None
    move: int | None = None  # with encumbrance taken off
    encumbrance: int | None = None  # from 0 to 4
    basic_lift: float | None = None
    load_in_skills: bool = False  # the levels of Judo and Karate have encumbrance taken off
    halvings: int = 0  # how often `dodge` and `move` are already halved, for wounds and fatigue
    dodge_bonus: int | None = None  # what traits and gear add to `dodge`, less the shield's DB
    dodge_from_gear: int = 0  # what gear other than a shield adds, where `dodge_bonus` is None


@dataclass
class Character:
    source: str  # the kind of file, in words
    name: str = ""
    edition: int = 4
    typed: bool = False  # as free text, and not saved by a program
    scores: dict[str, float | None] = field(default_factory=dict)
    hp: float | None = None
    current_hp: float | None = None
    current_fp: float | None = None
    posture: str = ""  # as a scenario names it; empty for standing
    stunned: bool = False
    unconscious: bool = False
    female: bool = False
    speed: float | None = None
    move: float | None = None  # unencumbered in the fourth edition, as it stands in the third
    air_move: float | None = None
    dodge: float | None = None  # only a third-edition beast's, which no formula gives
    thrust: str = ""
    swing: str = ""
    # What is added to ST for every blow or lift, where the sheet works that out.
    striking: float | None = None
    lifting: float | None = None
    weight: float | None = None
    size: float = 0  # the size modifier
    hexes: float | None = None
    load: float | None = None  # where the sheet gives the total
    body_plan: str = ""
    parts: set[str] = field(default_factory=set)  # all of LOCATIONS that its body plan has
    skills: dict[str, float | None] = field(default_factory=dict)
    techniques: dict[str, float | None] = field(default_factory=dict)
    spells: list[SheetSpell] = field(default_factory=list)
    traits: list[SheetTrait] = field(default_factory=list)
    natural: list[SheetAttack] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    dr: dict[str, Protection] = field(default_factory=dict)  # with the skull's own, by LOCATIONS
    layers: list[DrLayer] = field(default_factory=list)  # what `dr` is made of, if the sheet says
    dr_includes_traits: bool = True  # False if `dr` counts only armour
    other_dr: dict[str, int] = field(default_factory=dict)  # against causes such as cold
    skull_dr: int = SKULL_DR
    pd: int = 0
    armour: list[NamedArmour] = field(default_factory=list)  # what `dr` does not count
    points: float | None = None  # all that were spent, not counting what disadvantages gave back
    report: ImportReport = field(default_factory=ImportReport)
    unread: list[str] = field(default_factory=list)  # the words of a stat block that meant nothing
    remarks: list[str] = field(default_factory=list)  # the sheet's own notes, which are prose
    printed: Printed = field(default_factory=Printed)
    origins: Origins = field(default_factory=dict)

    def set(self, key: str, value: Any) -> None:
        """Store an attribute, one of the `printed` figures, or any other field."""
        if key in ATTRIBUTES:
            self.scores[key] = value
        elif key in _PRINTED:
            setattr(self.printed, key, whole(value))
        else:
            setattr(self, key, value)

    def read(self, **nodes: SheetNode) -> None:
        """Store the figure at each of these places in a file, and record its origin."""
        for key, node in nodes.items():
            is_dice = key in ("thrust", "swing")
            self.set(key, self.text_at(key, node) if is_dice else self.number_at(key, node))

    def text_at(self, key: str, node: SheetNode) -> str:
        """The text at a place in the file. That place is recorded as the origin of `key`."""
        if node.text:
            self.origins[SheetFigure(key)] = node.origin
        return node.text

    def number_at(self, key: str, node: SheetNode) -> float | None:
        """The number at a place in the file. That place is recorded as the origin of `key`."""
        return number(self.text_at(key, node))

    def add_trait(self, trait: SheetTrait, origin: Origin) -> None:
        self.traits.append(trait)
        self.origins[SheetFigure("trait", trait.name)] = origin

    def add_technique(self, name: str, level: float | None, origin: Origin) -> None:
        self.techniques[name] = level
        self.origins[SheetFigure("technique", name)] = origin

    def add_spell(self, spell: SheetSpell, origin: Origin) -> None:
        check_count(len(self.spells), MAX_ENTRIES, "spells")
        self.spells.append(spell)
        self.origins[SheetFigure("spell", spell.name)] = origin

    def add_item(self, item: Item, origin: Origin) -> None:
        self.items.append(item)
        self.origins[SheetFigure("item", item.name)] = origin

    @property
    def attacks(self) -> list[SheetAttack]:
        """The natural attacks, and then those of the gear."""
        return [*self.natural, *(each for item in self.items for each in item.attacks)]

    def count_points(self, costs: Iterable[float]) -> None:
        """Add up the points spent: these costs, and those of the traits and spells."""
        traits = (trait.points or 0 for trait in self.traits if not trait.group)
        spells = (spell.points for spell in self.spells)
        spent = sum(max(0, cost) for cost in (*costs, *traits, *spells))
        self.points = spent or None

    def add_skill(self, skill: str, level: float | None, origin: Origin | None = None) -> None:
        """Record a skill. The level is None if the file does not give it."""
        if typed := re.fullmatch(r"(.+?)[ -]+(\d\d?)", plain(skill)):
            skill, level = typed[1], level or int(typed[2])
        best = max(level or 0, self.skills.get(skill) or 0)
        self.skills[skill] = best or None
        if origin and level == best:
            self.origins[SheetFigure("skill", skill)] = origin

    def add_skill_row(self, row: JsonNode | XmlNode, level: float, origin: Origin) -> None:
        """Record a skill or a technique from a row, as Foundry and Fantasy Grounds write one."""
        name, relative = row["name"].text, row["relativelevel"]
        if re.fullmatch(r"[AH]|tech.*", row["type"].text, re.IGNORECASE):
            self.add_technique(name, level or None, origin)
        elif level > 0:
            self.add_skill(name, level, origin)
        elif row["points"].number != 0:
            self.add_skill(name, relative_level(self.scores, relative.text), relative.as_basis)

    def add_attack(self, attack: SheetAttack, origin: Origin | None = None) -> None:
        """Give an attack to the item, the spell or the part of the body that its owner names."""
        check_count(len(self.items) + len(self.natural), MAX_ENTRIES, "attacks and items of gear")
        if origin:
            self.origins[SheetFigure("attack", attack.title)] = origin
        owner = attack.owner
        for item in self.items:
            if item.name == owner or item.name.startswith(f"{owner} ("):
                item.attacks.append(attack)
                return
        granted = [spell.name for spell in self.spells] + [trait.name for trait in self.traits]
        if _OF_THE_BODY.search(owner) or any(name.startswith(owner) for name in granted):
            self.natural.append(attack)
            for trait in self.traits:
                if owner in trait.names:
                    attack.modifiers = attack.modifiers or trait.modifiers
        else:
            self.items.append(Item(owner, attacks=[attack]))

    def set_dr(self, where: str, dr: Protection | None, origin: Origin | None = None) -> None:
        """Record DR under a sheet's name for a location. Of a pair of limbs, the first counts."""
        part = location(where)
        if part and dr is not None and part not in self.dr:
            self.dr[part] = dr.at_least_zero()
            if origin:
                self.origins[SheetFigure("dr", part)] = origin

    def set_body_dr(self, dr: Protection, origin: Origin | None = None) -> None:
        """Record one DR for the whole body. The skull's own is added to it."""
        for part in ALL_BUT_EYES:
            self.set_dr(part, dr + bone_of(part), origin)

    def check(self) -> None:
        """Refuse a sheet that lacks an attribute, or the level of a skill that matters."""
        check_count(len(self.attacks), MAX_ENTRIES, "attacks")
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


def relative_level(scores: dict[str, float | None], relative: str) -> float | None:
    """The level that "DX+2" comes to."""
    found = re.fullmatch(r"(st|dx|iq|ht)([+-]\d{1,2})?", relative.lower().replace(" ", ""))
    score = scores.get(found[1]) if found else None
    return score + int(found[2] or 0) if found and score is not None else None
