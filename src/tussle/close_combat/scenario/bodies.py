"""Body plans: the limbs that each has, and the parts that it lacks."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from tussle.close_combat.engine.state.body import CLASP, HANDS, JAWS, LEGS, LOCATIONS
from tussle.close_combat.engine.state.traits import (
    DIFFUSE,
    HOMOGENOUS,
    NO_BRAIN,
    NO_EYES,
    NO_NECK,
    NO_VITALS,
    Trait,
)
from tussle.close_combat.scenario.notation import AREAS


class BodyPlan(NamedTuple):
    arms: int
    legs: int
    lacks: tuple[str, ...] = ()


BODIES = {
    "humanoid": BodyPlan(2, 2),
    "quadruped": BodyPlan(0, 4),
    "bird": BodyPlan(0, 2),
    "serpent": BodyPlan(0, 0, ("groin",)),
    "blob": BodyPlan(0, 0, ("head", "eyes", "neck", "vitals", "groin")),
    "centaur": BodyPlan(2, 4),
    "serpent man": BodyPlan(2, 0, ("groin",)),
    "octopod": BodyPlan(8, 0, ("neck", "groin")),
    "fish": BodyPlan(0, 0, ("neck", "groin")),
    "insect": BodyPlan(0, 6, ("groin",)),
}
MISSABLE = (
    "head", "skull", "face", "eyes", "neck", "vitals", "groin", "arms", "hands", "legs", "feet",
)  # fmt: skip
# What a natural attack can be made with. "body" is a horn, tail or wing, which is always free.
PARTS = {"jaws": JAWS, "arms": HANDS, "legs": LEGS, "coils": CLASP, "body": 0}
_NAMED = {
    "jaws": r"bit(e|ing)|fang|teeth|tooth|jaw|beak|peck|maw|mandible",
    "legs": r"kick|knee|hoo(f|ves)",
    "coils": r"coil|trunk",
    "arms": r"punch|fist|paw|foreleg|hug|tentacle|pseudopod",
}

_GRASPING = {
    "tentacle": "tentacles", "pincer": "pincers", "talon": "talons", "claw": "claws",
    "trunk": "trunk",
}  # fmt: skip


class Anatomy(NamedTuple):
    """One fighter's body plan, and the limbs that he has."""

    body: str
    arms: int
    legs: int


def body_like(arms: int | None, legs: int | None) -> str:
    """The body plan for an entry that gives only a count of limbs."""
    if legs is not None and legs > 2:
        return "centaur" if arms else "quadruped"
    return "serpent" if arms == 0 and legs == 0 else "humanoid"


def part_named(name: str, holds: bool) -> str:
    """The part that an attack's name implies. One that holds, and names no limb, is jaws."""
    for part, pattern in _NAMED.items():
        if re.search(rf"\b({pattern})", name.lower()):
            return part
    return ("arms" if grasping_limbs([name]) else "jaws") if holds else "body"


def is_made_with_head(name: str, part: int) -> bool:
    return part == JAWS or bool(re.search(r"\b(horn|gor[ei]|butt|head|tusk|antler)", name.lower()))


def grasping_limbs(names: Iterable[str]) -> str:
    """What to call the limbs that hold, judging by the names of their attacks."""
    text = " ".join(names).lower()
    return next((limbs for word, limbs in _GRASPING.items() if word in text), "")


def bits_of(parts: Iterable[str]) -> int:
    return sum(LOCATIONS[part].bit for part in set(parts))


def missing_parts(anatomy: Anatomy, lacks: list[str]) -> int:
    body, arms, legs = anatomy
    areas = [*BODIES[body].lacks, *lacks]
    areas += ["arms"] * (arms == 0) + ["legs"] * (legs == 0)
    for whole, part in (("arms", "hands"), ("legs", "feet"), ("head", "eyes")):
        areas += [part] * (whole in areas)
    parts = [part for area in areas for part in AREAS[area]]
    return bits_of(parts + ["off arm", "off hand"] * (arms == 1))


def ordinary_parts(traits: Mapping[Trait, int]) -> int:
    """The locations where the fighter's traits make a blow count as one to the body."""
    solid = HOMOGENOUS in traits or DIFFUSE in traits
    areas = {
        "head": solid or NO_BRAIN in traits,
        "vitals": solid or NO_VITALS in traits,
        "groin": solid or NO_VITALS in traits,
        "neck": NO_NECK in traits,
        "eyes": NO_EYES in traits,
    }
    return bits_of(part for area, plain in areas.items() if plain for part in AREAS[area])
