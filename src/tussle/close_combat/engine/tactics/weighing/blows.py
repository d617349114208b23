"""One blow or shot: where it is best aimed, its chance, and the positions that it leads to.

A blow has too many branches to try them all, so its chance comes from the rules' own scores, and
its harm from `marks.py`.
"""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.mechanics.blows import hopeless
from tussle.close_combat.engine.mechanics.contests import footing
from tussle.close_combat.engine.mechanics.falling import STAY_UP
from tussle.close_combat.engine.mechanics.reaching import is_out_of_reach
from tussle.close_combat.engine.mechanics.rolls import THREE_DICE
from tussle.close_combat.engine.state.action import DECEPTIVE, ON_THE_MOVE, STEP_OUT, Action
from tussle.close_combat.engine.state.body import JAWS, TORSO, Location
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hands import both_hands_refusal, weapon_for
from tussle.close_combat.engine.state.hexes import distance
from tussle.close_combat.engine.striking.attacks import action_for
from tussle.close_combat.engine.striking.missiles import most_shots
from tussle.close_combat.engine.striking.options import (
    LEAST_DECEPTIVE,
    PER_DECEPTION,
    options_refusal,
)
from tussle.close_combat.engine.striking.scores import aim_refusal, to_hit
from tussle.close_combat.engine.striking.strike_verb import attack_refusal
from tussle.close_combat.engine.striking.unarmed import may_fall
from tussle.close_combat.engine.striking.weapons import follow_through, spot_for
from tussle.close_combat.engine.tactics.weighing import facts
from tussle.close_combat.engine.tactics.weighing.chances import fumbles, lands, success
from tussle.close_combat.engine.tactics.weighing.figures import FOE, ME
from tussle.close_combat.engine.tactics.weighing.leanings import is_animal
from tussle.close_combat.engine.tactics.weighing.marks import marks_for, weigh
from tussle.close_combat.engine.tactics.weighing.positions import Option, Pairing
from tussle.close_combat.engine.tactics.weighing.study import Mark, Study
from tussle.close_combat.engine.verbs import is_all_out, is_in_the_edition
from tussle.core.scores import Score

_WILD_GUESS: Final = 6  # the least score at which he aims at a second place, with a first in view
_LEAST_KEPT: Final = 0.1  # of a blow's worth, however great its risk
_A_SECOND_DEFENCE: Final = 0.75  # the share of blows that get past it


def blow_with(study: Study, attack: Attack, manner: int) -> "Blow | None":
    """The blow, if the rules allow it and it can do any harm.

    An Extra Attack must also be worth its risk, since the fighter may as well stop.
    """
    melee, me, foe = study.melee, study.me, study.foe
    action = action_for(attack, FOE)
    action.manner = manner
    if attack.rapid:
        action.shots = max(1, most_shots(melee, me, attack))
    if action.verb.name in melee.settings.forbidden or not is_in_the_edition(melee, action):
        return None
    refusal = both_hands_refusal(melee, me, attack) or options_refusal(melee, me, action, attack)
    if refusal is not None or attack_refusal(melee, me, foe, action, attack) is not None:
        return None
    action.attack = attack
    blow = Blow(study, attack, action)
    if not blow.share or (manner & ON_THE_MOVE and not blow.gap):
        return None
    return None if study.position.has(facts.STRIKING) and blow.risk() >= 1 else blow


@final
@mypyc_attr(acyclic=True)
class Blow:
    """One attack in one manner, aimed where it does most."""

    def __init__(self, study: Study, attack: Attack, action: Action) -> None:
        melee, me, foe, ref = study.melee, study.me, study.foe, study.ref
        self._study: Final = study
        self.attack: Final = attack
        self.action: Final = action
        self.gap: Final = distance(spot_for(melee, me, foe, action, attack), foe.at)
        close = self.gap == 0
        self.score: i64 = to_hit(ref, melee, me, foe, attack, action, close).value
        self._likely: Final = study.defence_against(attack, close)
        self._defence: i64 = self._likely.score
        self.retreat: Final[i64] = self._likely.retreat
        self._contested: Final = melee.settings.contested_defence
        self._past_a_second: Final = (
            _A_SECOND_DEFENCE if study.position.theirs & facts.GUARDED else 1.0
        )
        self.share = 0.0  # of the foe's defeat, for a hit
        self._hurts = 0.0
        self.appeal = 0.0  # by which it is compared with other blows
        self._pick_a_mark(marks_for(study, attack, action, close), close)

    def _pick_a_mark(self, marks: list[Mark], close: bool) -> None:
        """Where the edition has it, he also trades what he can spare for a Deceptive Attack."""
        best: Mark | None = None
        deception: i64 = 0
        deceives = self._may_deceive()
        for mark in marks:
            score = self.score + mark.to_hit
            if score < _WILD_GUESS and (best is not None or self._is_hopeless(score)):
                continue
            if not mark.weighed:
                weigh(self._study, self.attack, mark)
            spare: i64 = max(0, (LEAST_DECEPTIVE - score) // PER_DECEPTION) if deceives else 0
            for levels in range(min(spare, max(self._defence, 0)) + 1):
                appeal = self._appeal_of(mark, marks[0], levels)
                if appeal > self.appeal and (
                    mark is best or self._may_aim_at(mark.location, score, close)
                ):
                    best, deception, self.appeal = mark, levels, appeal
        if best is not None:
            self.action.location, self.share, self._hurts = best.location, best.share, best.hurts
            self.action.deceiving(deception)
            self.score += best.to_hit + PER_DECEPTION * deception
            self._defence += best.pd - deception

    def _appeal_of(self, mark: Mark, torso: Mark, deception: i64) -> float:
        to_score = mark.to_hit + PER_DECEPTION * deception
        to_defence = mark.pd + self.retreat - deception
        appeal = mark.appeal * self.lands(to_score, to_defence)
        if mark.has_torso_behind:
            appeal += torso.appeal * (self.lands(to_score + 1, to_defence) - appeal / mark.appeal)
        return appeal

    def _is_hopeless(self, score: int) -> bool:
        return hopeless(self._study.melee, Score(score, THREE_DICE, None)) is not None

    def _may_deceive(self) -> bool:
        melee, me = self._study.melee, self._study.me
        if melee.settings.edition.manoeuvres.lacks & DECEPTIVE or is_animal(me.sheet):
            return False
        deceptive = self.action.copy().deceiving(1)
        return self._likely.active and options_refusal(melee, me, deceptive, self.attack) is None

    def _may_aim_at(self, location: Location, score: int, close: bool) -> bool:
        melee, me, foe = self._study.melee, self._study.me, self._study.foe
        if self._is_hopeless(score) or melee.settings.forbids_aim(self.action.verb.name, location):
            return False
        reaches = not is_out_of_reach(melee, me, foe, location, self.attack)
        return reaches and aim_refusal(melee, me, foe, location, close) is None

    def lands(self, to_score: i64, to_defence: i64) -> float:
        """The chance of a hit that gets past the defence, with these added to the two scores."""
        least: i64 = 1 if self._likely.active else 0
        defence = max(self._defence + to_defence, least)
        return lands(self.score + to_score, defence, self._contested) * self._past_a_second

    def worth(self, to_score: int = 0, to_defence: int = 0) -> float:
        """The share of the foe's defeat to expect, if he retreats when he can."""
        return self.share * self.lands(to_score, to_defence + self.retreat)

    def option(self, boost: float = 1.0, boost_if_he_stands: float = 1.0) -> Option:
        """`boost` multiplies the harm, for a blow that comes with a feint or with more blows."""
        pairing = self._pairing_after()
        if self.retreat and self._study.workshop.crowd and pairing.reverse().leaning.holds <= 1:
            return self._option(pairing, boost, self.retreat)  # only a wrestler would stand firm
        option = self._option(pairing, boost * boost_if_he_stands, 0)
        if self.retreat:
            option.against_a_retreat = self._option(pairing, boost, self.retreat)
        return option

    def _option(self, pairing: Pairing, boost: float, retreat: int) -> Option:
        study, attack = self._study, self.attack
        now, option = study.position, Option(self.action)
        mine = now.mine & ~facts.CAUGHT_A_BLOW
        if is_all_out(study.melee, study.me, self.action) or self.action.has(ON_THE_MOVE):
            mine |= facts.EXPOSED
        gap = 1 if self.action.has(STEP_OUT) else self.gap
        my_grip, foe_grip = (0, 0) if gap else (now.my_grip, now.foe_grip)
        missed = pairing.handed_over(gap, mine, now.theirs, my_grip, foe_grip)
        if retreat:
            gap, my_grip, foe_grip = self.gap + 1, 0, 0
        hit = pairing.handed_over(gap, mine, now.theirs, 0, 0) if retreat else missed
        defended = hit
        if self._likely.catches and attack.missile is None:
            theirs = now.theirs | facts.CAUGHT_A_BLOW
            defended = pairing.handed_over(gap, mine, theirs, my_grip, foe_grip)

        on_target = success(self.score)
        landing = min(self.lands(0, retreat), on_target)
        # More blows than one can deal more than a single hit has room for, so the rest goes in too.
        total = min(landing * self.share * boost * max(_LEAST_KEPT, 1 - self.risk()), 1.0)
        dealt = min(total / landing, 1.0)
        rest = (total - landing * dealt) / (1 - landing)
        if attack.holds and gap <= 1 and not my_grip:
            place = self.action.location
            jaws = facts.grip(JAWS, TORSO if place.special else place)
            jaws += facts.bite_named(study.me, attack.name)
            holding = pairing.handed_over(0, mine, now.theirs, jaws, foe_grip)
            option.add(landing * self._hurts, dealt, holding)
            option.add(landing * (1 - self._hurts), dealt, hit)
        else:
            option.add(landing, dealt, hit)
        return option.add(on_target - landing, rest, defended).add(1 - on_target, rest, missed)

    def _pairing_after(self) -> Pairing:
        """The weapon may now be unready, empty or thrown."""
        study = self._study
        now, weapon = study.position, weapon_for(study.melee, study.me, self.attack)
        if weapon is None or (self.attack.missile is None and not weapon.type.ready):
            return now.pairing
        key: object = (now.me, weapon, self.attack)
        after = study.workshop.after_use.get(key)
        if after is None:
            me = now.me.seated(ME)
            melee = study.workshop.sketcher.pair([me, now.me.seated(FOE)], 1)
            follow_through(study.ref, melee, me, weapon, self.attack, me.at)
            after = study.workshop.after_use[key] = now.me.after(me)
        return now.pairing.with_figures(after, now.foe)

    def risk(self) -> float:
        """What the chance of a fumble or a fall costs him, as a share of the blow's worth."""
        study = self._study
        mishap = fumbles(self.score)
        if may_fall(study.me, self.attack) and study.me.posture.upright:
            stays_up = success(footing(study.ref, study.melee, STAY_UP, study.me).value)
            mishap += (1 - success(self.score)) * (1 - stays_up)
        return mishap * study.workshop.judgement.fall / self.worth()
