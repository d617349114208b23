"""How well the foe of a sketch defends himself."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME
from tussle.core.referee import Referee


@final
@mypyc_attr(acyclic=True)
class LikelyDefence:
    """How the foe would meet an attack, in whatever manner it is made."""

    def __init__(self, melee: Melee, ref: Referee, attack: Attack, close: bool) -> None:
        foe = melee.fighters[FOE]
        defender = Defender(melee, foe, melee.fighters[ME], attack, TORSO, steps_in=close)
        self.attack: Final = attack
        self.close: Final = close
        self.score: Final = defender.likely(ref).value
        retreats = defender.may_retreat()
        self.retreat: Final = defender.likely(ref, True).value - self.score if retreats else 0
        self.active: Final = defender.is_active()
        judo = foe.best_skill(JUDO) is not NO_SKILL
        self.catches: Final = judo and defender.highest(False) == "parry"
        self.other: LikelyDefence | None = None  # against another attack
