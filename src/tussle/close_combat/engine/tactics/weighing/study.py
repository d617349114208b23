"""A position under study: its sketch, and what the weighing of its actions shares."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.state.body import Location
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.tactics.weighing.defences import LikelyDefence
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME, Figure
from tussle.close_combat.engine.tactics.weighing.harm import Victim
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement
from tussle.close_combat.engine.tactics.weighing.positions import Position
from tussle.close_combat.engine.tactics.weighing.sketches import Sketcher
from tussle.close_combat.engine.tactics.weighing.wounds import SureHit, Wounds
from tussle.core.referees.exact import ExactReferee


@final
@mypyc_attr(acyclic=True)
class Mark:
    """A part of the foe to aim some attack at. What a hit is worth is filled in only at need."""

    def __init__(self, hit: SureHit, location: Location, to_hit: i64) -> None:
        self.hit: Final = hit
        self.location: Final = location
        self.to_hit: Final = to_hit
        self.weighed = False
        self.pd: i64 = 0  # more than the torso has
        self.share = 0.0  # of the foe's defeat, for a hit
        self.hurts = 0.0  # the chance that a hit does
        self.appeal = 0.0  # the share, more or less as custom favours such a blow
        self.has_torso_behind = False  # which a miss by 1 hits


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
        self._of_the_defence: Study | None = None

    def defence_against(self, attack: Attack, close: bool) -> LikelyDefence:
        """It is kept with a plainer position, which many share."""
        plainer = self.position.for_defence()
        defence = plainer.defences
        while defence is not None and (defence.attack is not attack or defence.close != close):
            defence = defence.other
        if defence is None:
            if self._of_the_defence is None and plainer is not self.position:
                self._of_the_defence = Study(self.workshop, plainer)
            study = self._of_the_defence or self
            defence = LikelyDefence(study.melee, study.ref, attack, close)
            defence.other, plainer.defences = plainer.defences, defence
        return defence
