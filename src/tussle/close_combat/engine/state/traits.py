"""The one table of traits, which the schema, the importers, the scores and the reference read."""

from typing import Final, final

TRAITS: Final[dict[str, "Trait"]] = {}


@final
class Trait:
    """`rows` are what each level adds to some kinds of roll. Most traits need nothing more."""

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


def _listed(trait: Trait) -> Trait:
    TRAITS[trait.name] = trait
    return trait


def _defences(amount: int) -> dict[str, int]:
    return {"dodge": amount, "parry": amount, "block": amount}


COMBAT_REFLEXES: Final = _listed(
    Trait("Combat Reflexes", "Never freezes.", "3e", _defences(1) | {"surprise": 6})
)
HIGH_PAIN_THRESHOLD: Final = _listed(
    Trait(
        "High Pain Threshold",
        "No shock, and no stun but from a blow to the head or a critical hit.",
        "3e",
    )
)
