"""The one table of traits, which the schema, the importers, the scores and the reference read."""

from typing import Final, final

from mypy_extensions import i64

TRAITS: Final[dict[str, "Trait"]] = {}
# What a trait's row can name, and the rolls that each word covers.
KINDS_OF_ROLL: Final = {
    "attack": "every roll to hit",
    "missile": "shots and throws",
    "damage": "the damage of every attack",
    "defence": "dodges, parries and blocks",
    "dodge": "dodges",
    "parry": "parries",
    "block": "blocks",
    "contest": "every contest",
    "grapple": "taking hold",
    "takedown": "either side of a takedown",
    "pin": "either side of a pin",
    "break free": "getting out of a hold",
    "evade": "getting past a foe",
    "slam": "making or avoiding contact in a slam",
    "feint": "either side of a feint",
    "balance": "staying up, and landing well",
    "ready": "drawing and reloading",
    "ht": "every roll against HT",
    "stun": "avoiding stun, and recovering from it",
    "knockdown": "staying up after a major wound",
    "consciousness": "staying conscious",
    "death": "staying alive",
    "surprise": "getting over surprise",
}


@final
class Trait:
    """A trait. `rows` are what each level adds to some kinds of roll; most need nothing more."""

    def __init__(
        self,
        title: str,
        effect: str,
        origin: str,
        rows: dict[str, int] | None = None,
        levelled: bool = False,
        aliases: tuple[str, ...] = (),
    ) -> None:
        self.title: Final = title
        self.name: Final = title.lower()
        self.effect: Final = effect
        self.origin: Final = origin
        self.rows: Final[dict[str, int]] = rows or {}
        self.levelled: Final = levelled
        self.aliases: Final = aliases
        self.bit: i64 = 0  # a trait that a scenario defines has none, since no rule asks for it


def _trait(title: str, effect: str, origin: str, *aliases: str, levelled: bool = False) -> Trait:
    """Define a trait that some rule checks for."""
    return _listed(Trait(title, effect, origin, None, levelled, aliases))


def _rows(title: str, rows: dict[str, int], origin: str, levelled: bool = False) -> Trait:
    """Define a trait that only adds rows to rolls."""
    return _listed(Trait(title, "", origin, rows, levelled))


def _listed(trait: Trait) -> Trait:
    assert len(TRAITS) < 63, "a machine integer has no bit left for this trait"
    trait.bit = 1 << len(TRAITS)
    TRAITS[trait.name] = trait
    return trait


COMBAT_REFLEXES: Final = _trait("Combat Reflexes", "Is never frozen by total surprise.", "3e")
COMBAT_REFLEXES.rows.update({"defence": 1, "surprise": 6})
HIGH_PAIN_THRESHOLD: Final = _trait(
    "High Pain Threshold",
    "No shock, and no stun but from a blow to the head or a critical hit. In the fourth edition:"
    " +3 against knockdown instead, and stun is possible.",
    "3e",
)
LOW_PAIN_THRESHOLD: Final = _trait(
    "Low Pain Threshold",
    "Shock is doubled. In the fourth edition, -4 against knockdown.",
    "3e",
)
_rows("Hard to Kill", {"death": 1}, "4e", levelled=True)
_rows("Hard to Subdue", {"consciousness": 1}, "4e", levelled=True)
FIT: Final = _rows("Fit", {"ht": 1}, "4e")
VERY_FIT: Final = _rows("Very Fit", {"ht": 2}, "4e")
_rows("Enhanced Dodge", {"dodge": 1}, "4e", levelled=True)
_rows("Enhanced Parry", {"parry": 1}, "4e", levelled=True)
_rows("Enhanced Block", {"block": 1}, "4e", levelled=True)
FLEXIBILITY: Final = _rows("Flexibility", {"break free": 3}, "recalled")
DOUBLE_JOINTED: Final = _rows("Double-Jointed", {"break free": 5}, "recalled")
_rows("Slippery", {"break free": 1, "evade": 1}, "recalled", levelled=True)
PERIPHERAL_VISION: Final = _trait(
    "Peripheral Vision", "Defends in full to the side, and at -2 to the rear.", "3e"
)
ALL_ROUND_VISION: Final = _trait(
    "360 Vision", "Defends in full from every side.", "recalled", "360° vision"
)
AMBIDEXTERITY: Final = _trait("Ambidexterity", "No penalty for the off hand.", "3e", "ambidextrous")
LIFTING_ST: Final = _trait(
    "Lifting ST", "Added to ST for load, holds and chokes.", "4e", levelled=True
)
STRIKING_ST: Final = _trait(
    "Striking ST", "Added to ST for thrust and swing, unless they are stated.", "4e", levelled=True
)
BERSERK: Final = _trait(
    "Berserk",
    "After more than 3 injury in a turn, rolls against Will. After a failure, for the rest of the"
    " fight, attacks only all-out, feels no shock or stun, and has +4 to stay conscious"
    " and alive. The fourth edition tests self-control instead, after over HP/4.",
    "3e",
)
NO_BRAIN: Final = _trait(
    "No Brain", "A blow to the brain or head counts as a blow to the body.", "4e"
)
NO_VITALS: Final = _trait(
    "No Vitals", "A blow to the vitals or groin counts as a blow to the body.", "4e"
)
NO_NECK: Final = _trait(
    "No Neck",
    "A blow to the neck counts as a blow to the body. It cannot be choked or broken.",
    "4e",
)
NO_EYES: Final = _trait("No Eyes", "A blow to the eye counts as a blow to the body.", "4e")
UNLIVING: Final = _trait(
    "Unliving",
    "Except in the brain, eyes and vitals, impaling and huge piercing are x1, large piercing x1/2,"
    " a plain bullet x1/3 and small piercing x1/5.",
    "4e",
)
HOMOGENOUS: Final = _trait(
    "Homogenous",
    "No brain or vitals. Impaling and huge piercing are x1/2, large piercing x1/3, a plain bullet"
    " x1/5 and small piercing x1/10.",
    "4e",
    "homogeneous",
)
DIFFUSE: Final = _trait(
    "Diffuse",
    "No brain or vitals, and never crippled. A point or a bullet does at most 1 injury, and any"
    " other injury is at most 2.",
    "recalled",
)
DAMAGE_REDUCTION: Final = _trait(
    "Damage Reduction",
    "Injury is divided by the level, after DR, but a wound always costs at least 1.",
    "recalled",
    levelled=True,
)
INSUBSTANTIAL: Final = _trait(
    "Insubstantial",
    "Neither harms nor is harmed by what is solid, and cannot hold it or be held by it. An"
    ' attack with the tag "affects insubstantial" or "affects substantial" does harm.',
    "recalled",
    "insubstantiality",
)
NICTITATING_MEMBRANE: Final = _trait(
    "Nictitating Membrane", "Each level gives the eyes 1 more DR.", "4e", levelled=True
)
DOES_NOT_BREATHE: Final = _trait(
    "Doesn't Breathe", "Never suffocates.", "4e", "does not breathe", "doesnt breathe"
)
REGENERATION: Final = _trait(
    "Regeneration", "Heals a point a level after each turn.", "recalled", levelled=True
)
SLOW_REGENERATION: Final = _trait(
    "Slow Regeneration",
    "Between fights, heals a point a level each day.",
    "recalled",
    levelled=True,
)
UNKILLABLE: Final = _trait(
    "Unkillable",
    "No death rolls: dies only at five times -HT, or in the fourth edition ten times -HP.",
    "recalled",
)
SUPERNATURAL_DURABILITY: Final = _trait(
    "Supernatural Durability", "As Unkillable, with no shock, stun or unconsciousness.", "recalled"
)
FRAGILE: Final = _trait(
    "Fragile", "Fails every death roll.", "recalled", "fragile (unnatural)", "unnatural"
)
EXTRA_ATTACK: Final = _trait(
    "Extra Attack",
    "One more strike in a turn for each level.",
    "4e",
    "extra attacks",
    levelled=True,
)
_MASTERY: Final = (
    "In the fourth edition, half the penalties for a Rapid Strike and for more parries."
)
WEAPON_MASTER: Final = _trait("Weapon Master", _MASTERY, "4e")
TRAINED_BY_A_MASTER: Final = _trait("Trained by a Master", _MASTERY, "4e")
CANNOT_LEARN: Final = _trait(
    "Cannot Learn", "The tactics give this fighter an animal's wits, whatever its IQ.", "invented"
)
EXTRA_ARMS: Final = _trait(
    "Extra Arms", "One more arm for each level.", "4e", "extra arm", levelled=True
)
CONSTRICTION: Final = _trait("Constriction", "Can crush a held foe.", "4e", "constriction attack")
MAGERY: Final = _trait(
    "Magery",
    "Can put that many levels a second into a missile spell.",
    "4e",
    "power investiture",
    "magical aptitude",
    levelled=True,
)
MAGIC_RESISTANCE: Final = _trait(
    "Magic Resistance",
    "Comes off a caster's roll against this fighter, and adds to the roll to resist a spell: twice"
    " over against an area.",
    "4e",
    levelled=True,
)
ENERGY_RESERVE: Final = _trait(
    "Energy Reserve", "Points that pay for powers before fatigue does.", "4e", levelled=True
)
FLIGHT: Final = _trait("Flight", "Flies at Air Move, low enough to be reached.", "invented")

# A fighter who has both traits of a pair gets only the second.
OUTDONE_BY: Final = {FIT: VERY_FIT, FLEXIBILITY: DOUBLE_JOINTED}
