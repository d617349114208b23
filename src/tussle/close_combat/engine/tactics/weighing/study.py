"""A position under study: its sketch, and what the weighing of its actions shares."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.defence.defender import Defender
from tussle.close_combat.engine.state.body import TORSO, Location
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME, Figure
from tussle.close_combat.engine.tactics.weighing.harm import Victim
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement
from tussle.close_combat.engine.tactics.weighing.positions import Position
from tussle.close_combat.engine.tactics.weighing.sketches import Sketcher
from tussle.close_combat.engine.tactics.weighing.wounds import SureHit, Wounds
from tussle.core.referee import Referee
from tussle.core.referees.exact import ExactReferee


@final
@mypyc_attr(acyclic=True)
class Mark:
    """A part of the foe to aim some attack at. What a hit is worth is filled in only at need."""

    def __init__(self, hit: SureHit, location: Location, to_hit: int) -> None:
        self.hit: Final = hit
        self.location: Final = location
        self.to_hit: Final = to_hit
        self.weighed = False
        self.pd = 0  # more than the torso has
        self.share = 0.0  # of the foe's defeat, for a hit
        self.hurts = 0.0  # the chance that a hit does
        self.appeal = 0.0  # the share, more or less as custom favours such a blow
        self.has_torso_behind = False  # which a miss by 1 hits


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


@final
class Workshop:
    """What every study of one kind of fight uses. In a `crowd` the weighing is more cursory."""

    def __init__(self, sketcher: Sketcher, judgement: Judgement, crowd: bool) -> None:
        self.sketcher: Final = sketcher
        self.judgement: Final = judgement
        self.crowd: Final = crowd
        self.wounds: Final = Wounds(sketcher)
        self.marks: Final[dict[object, list[Mark]]] = {}
        self.after_use: Final[dict[object, Figure]] = {}  # of a weapon, in one attack
        # Idle referees, each of which remembers the rolls that it has met.
        self.walkers: Final[list[ExactReferee]] = []
        self.samplers: Final[list[ExactReferee]] = []


@final
@mypyc_attr(acyclic=True)
class Study:
    def __init__(self, workshop: Workshop, position: Position) -> None:
        self.workshop: Final = workshop
        self.position: Final = position
        self.melee: Final[Melee] = workshop.sketcher.sketch(position)
        self.ref: Final = reckoner(self.melee)
        self.me: Final = self.melee.fighters[ME]
        self.foe: Final = self.melee.fighters[FOE]
        spared = position.pairing.leaning.merciful
        self.victim: Final = Victim(self.ref, self.foe, workshop.judgement, spared)
        self._guards: Final[list[LikelyDefence]] = []

    def guard_against(self, attack: Attack, close: bool) -> LikelyDefence:
        for guard in self._guards:
            if guard.attack is attack and guard.close == close:
                return guard
        guard = LikelyDefence(self.melee, self.ref, attack, close)
        self._guards.append(guard)
        return guard
