"""Postures and hit locations. Their numbers are in the settings."""

from typing import Final, final

from mypy_extensions import i64

Limbs = i64  # a bit mask of these, in which a hand and its arm share a bit
MAIN_HAND: Final = 1
OFF_HAND: Final = 2
BOTH_HANDS: Final = 3
LEGS: Final = 4
EYES: Final = 8
JAWS: Final = 16
CLASP: Final = 32  # coils, tentacles or forelegs, on a body that holds without hands
MOST_ARMS: Final = 24
_THIRD_HAND: Final = 64
HANDS: Final = BOTH_HANDS | ((_THIRD_HAND << MOST_ARMS - 2) - _THIRD_HAND)


def first_hands(count: int) -> int:
    if count <= 2:
        return (1 << count) - 1
    return BOTH_HANDS | ((_THIRD_HAND << count - 2) - _THIRD_HAND)


def count_hands(hands: Limbs) -> int:
    """The number of hands in a mask. Jaws count as one, and coils as two."""
    count = 1 if hands & CLASP else 0
    while hands:
        hands &= hands - 1
        count += 1
    return count


def first_of(hands: Limbs) -> Limbs:
    return hands & -hands


def one_of(hands: Limbs) -> Limbs:
    """One of these hands, and not the main hand if there is a choice."""
    return hands & CLASP or first_of(hands & ~MAIN_HAND) or hands


@final
class Posture:
    def __init__(self, index: i64, name: str) -> None:
        self.index: Final = index
        self.name: Final = name
        self.upright: Final = name in ("standing", "crouching")
        self.lying: Final = name in ("prone", "supine")
        self.sprawled: Final = self.lying or name == "crawling"  # over two hexes

    def __str__(self) -> str:
        return self.name


STANDING: Final = Posture(0, "standing")
CROUCHING: Final = Posture(1, "crouching")
KNEELING: Final = Posture(2, "kneeling")
SITTING: Final = Posture(3, "sitting")
CRAWLING: Final = Posture(4, "crawling")
PRONE: Final = Posture(5, "prone")
SUPINE: Final = Posture(6, "supine")
POSTURES: Final[dict[str, Posture]] = {
    each.name: each for each in [STANDING, CROUCHING, KNEELING, SITTING, CRAWLING, PRONE, SUPINE]
}


@final
class Location:
    """A hit location. Injury over HP / `frailty` cripples. A `special` one cannot be held."""

    def __init__(self, name: str, limb: Limbs = 0, frailty: int = 0, special: bool = False) -> None:
        self.index: Final[i64] = len(LOCATIONS)
        self.bit: Final[i64] = 1 << self.index
        self.name: Final = name
        self.limb: Final = limb
        self.frailty: Final = frailty
        self.special: Final = special
        self.in_head: Final = name in ("head", "face", "jaw", "nose", "brain", "eye")
        LOCATIONS[name] = self

    def __str__(self) -> str:
        return self.name

    @property
    def as_aim(self) -> str:
        """The name, or "" for the torso, which is the default aim."""
        return "" if self.name == "torso" else self.name


LOCATIONS: Final[dict[str, Location]] = {}
TORSO: Final = Location("torso")
ABDOMEN: Final = Location("abdomen")
VITALS: Final = Location("vitals", special=True)
GROIN: Final = Location("groin")
NECK: Final = Location("neck")
HEAD: Final = Location("head")
FACE: Final = Location("face")  # as the head, but under whatever armour covers the face
JAW: Final = Location("jaw")
NOSE: Final = Location("nose", special=True)
BRAIN: Final = Location("brain", special=True)
EYE: Final = Location("eye", special=True)
ARM: Final = Location("arm", MAIN_HAND, 2)
OFF_ARM: Final = Location("off arm", OFF_HAND, 2)
HAND: Final = Location("hand", MAIN_HAND, 3)
OTHER_HAND: Final = Location("off hand", OFF_HAND, 3)
LEG: Final = Location("leg", LEGS, 2)
KNEE: Final = Location("knee", LEGS, 2)
FOOT: Final = Location("foot", LEGS, 3)
BODY: Final[tuple[Location, ...]] = tuple(LOCATIONS.values())
# These two can be held, though not wounded.
WEAPON: Final = Location("weapon")
SHIELD: Final = Location("shield")
