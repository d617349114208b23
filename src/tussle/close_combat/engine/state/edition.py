"""The base game of one fight.

A rule asks `melee.settings.edition` or `sheet.edition` for whatever differs between editions, and
never asks which edition is in use. The answers are in `engine/editions`.
"""

from typing import TYPE_CHECKING, Final, final

if TYPE_CHECKING:  # the editions are rules themselves, so only their types are known here
    from tussle.close_combat.engine.editions.third.defences import ThirdDefences
    from tussle.close_combat.engine.editions.third.healing import ThirdHealing
    from tussle.close_combat.engine.editions.third.injuries import ThirdInjuries
    from tussle.close_combat.engine.editions.third.manoeuvres import ThirdManoeuvres
    from tussle.close_combat.engine.editions.third.scores import ThirdScores
    from tussle.close_combat.engine.editions.third.wounds import ThirdWounds


@final
class Edition:
    """An edition's rules, with a part for each subject. The third's parts serve as the types."""

    def __init__(
        self,
        name: str,
        scores: "ThirdScores",
        manoeuvres: "ThirdManoeuvres",
        healing: "ThirdHealing",
        defences: "ThirdDefences",
        injuries: "ThirdInjuries",
        wounds: "ThirdWounds",
    ) -> None:
        self.name: Final = name  # as the `edition` switch has it
        self.scores: Final = scores
        self.manoeuvres: Final = manoeuvres
        self.healing: Final = healing
        self.defences: Final = defences
        self.injuries: Final = injuries
        self.wounds: Final = wounds
