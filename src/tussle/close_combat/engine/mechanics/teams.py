"""Several fighters working as one, to take a foe down or pin him."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import (
    add_extra_arms,
    leverage,
    reckoner,
    resisting,
)
from tussle.close_combat.engine.mechanics.movement.advancing import (
    Halted,
    advance,
    is_watched,
    let_waiters_strike,
)
from tussle.close_combat.engine.mechanics.movement.leaving import leaving_refusal, may_leave_by
from tussle.close_combat.engine.mechanics.rolls import regular_chance
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.conditions import (
    HELPING,
    OFF_BALANCE,
    REELING,
    STUNNED,
    UNAWARE,
)
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import (
    arms_past_two,
    empty_hands,
    hands_on,
    has_hand_for,
)
from tussle.close_combat.engine.state.hexes import bearing, distance
from tussle.close_combat.engine.state.holds import hold_on, is_pinned, pinners_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score


def can_help(melee: Melee, helper: Fighter, leader: Fighter, foe: Fighter) -> bool:
    """Whether this is an ally who is free to act, has a hand free, and is within a step."""
    if helper is leader or helper is foe or helper.team != leader.team or not helper.resists:
        return False
    if helper.has(HELPING) or helper.has(REELING) or helper.has(UNAWARE) or helper.has(OFF_BALANCE):
        return False
    if helper.at != foe.at:
        if distance(helper.at, foe.at) > 1 or leaving_refusal(melee, helper) is not None:
            return False
        if not may_leave_by(melee, helper, bearing(helper.at, foe.at, helper.facing)):
            return False
    return has_hand_for(melee, helper, foe) and not is_pinned(melee, helper)


def is_too_many(melee: Melee, team: list[Fighter], foe: Fighter, most: int) -> bool:
    """Whether the team, with any pinners, is too large. A giant foe doubles the limit."""
    everyone = team + [each for each in pinners_of(melee, foe) if each not in team]
    small = all(foe.sheet.weight >= 3 * member.sheet.weight for member in everyone)
    return len(everyone) > (2 * most if small else most)


def all_helpers(melee: Melee, me: Fighter, foe: Fighter, most: int) -> tuple[int, ...]:
    """As many allies as can join in, choosing the strongest first."""
    willing = [
        (-ally.sheet.lift, -ally.sheet.mass, ally.index)
        for ally in melee.fighters
        if can_help(melee, ally, me, foe)
    ]
    if not willing:
        return ()
    team = [me]
    for _, _, index in sorted(willing):
        team.append(melee.fighters[index])
        if is_too_many(melee, team, foe, most):
            team.pop()
    return tuple(sorted([member.index for member in team[1:]]))


def team_of(melee: Melee, me: Fighter, action: Action) -> list[Fighter]:
    return [me] + [melee.fighters[helper] for helper in action.helpers]


def team_refusal(melee: Melee, me: Fighter, foe: Fighter, action: Action, most: int) -> str | None:
    team = team_of(melee, me, action)
    if action.helpers:
        if len(set(action.helpers)) < len(action.helpers):
            return "Name each helper once."
        if not all(can_help(melee, helper, me, foe) for helper in team[1:]):
            return (
                "A helper must be an ally in or next to {foe}'s hex, free to act, with a hand free."
            )
    if is_too_many(melee, team, foe, most):
        return "That is too many: a takedown allows three and a pin six, or double on a giant."
    return None


def bring_in_helpers(ref: Referee, melee: Melee, team: list[Fighter], foe: Fighter) -> None:
    """The helpers step in, at the price of their next actions.

    A helper whom a waiting foe stops is taken off `team`. Raises Halted if a stray blow stops
    the fighter who called them.
    """
    began = _is_on_the_spot(team[0], foe)
    for helper in team[1:]:
        helper.gain(HELPING)
        ref.report(events.CALLS_IN, team[0], helper)
        try:
            _join(ref, melee, helper, foe)
        except Halted:
            team.remove(helper)
    if began and not _is_on_the_spot(team[0], foe):
        raise Halted
    for helper in team[1:]:
        if not _is_on_the_spot(helper, foe):
            team.remove(helper)


def _join(ref: Referee, melee: Melee, helper: Fighter, foe: Fighter) -> None:
    if not helper.resists or helper.has(STUNNED):
        return
    if is_watched(melee, helper):
        let_waiters_strike(ref, melee, helper, foe)
    if helper.at != foe.at:
        helper.facing = bearing(helper.at, foe.at, helper.facing)
        advance(ref, melee, helper, [helper.facing], foe.at, helper.facing)


def _is_on_the_spot(member: Fighter, foe: Fighter) -> bool:
    return member.resists and not member.has(STUNNED) and member.at == foe.at


class TeamContest:
    """A team against one foe. A subclass gives the scores that each member would have alone."""

    def __init__(self, melee: Melee, team: list[Fighter], foe: Fighter) -> None:
        self.melee: Final = melee
        self.team: Final = team
        self.foe: Final = foe
        self.regular = False  # it is a Regular Contest

    def alone(self, ref: Referee, member: Fighter) -> Score:
        raise NotImplementedError

    def against(self, ref: Referee, member: Fighter) -> Score:
        """The foe's score against this member."""
        raise NotImplementedError

    def plain(self, member: Fighter) -> int:
        """The member's ST, DX or skill, with no rows."""
        raise NotImplementedError

    def leader(self) -> Fighter:
        """Whoever gives the team its best chance after every row, so that help never hurts."""
        return max(self.team, key=self._worth_as_leader) if len(self.team) > 1 else self.team[0]

    def _worth_as_leader(self, leader: Fighter) -> float:
        """How good a leader is: his lead in a Quick Contest, or his chance in a Regular one."""
        lead = self.lead(leader)
        if not self.regular:
            return float(lead)
        mine = self.helped(reckoner(self.melee), leader).value
        return regular_chance(mine, mine - lead)

    def lead(self, leader: Fighter) -> int:
        ref = reckoner(self.melee)
        theirs = resisting(self.melee, self.against(ref, leader), self.foe, leader)
        return self.helped(ref, leader).value - theirs.value

    def helped(self, ref: Referee, leader: Fighter) -> Score:
        """The leader's score, with a fifth of the best two helpers', and 1 for each other."""
        score = self.alone(ref, leader)
        if len(self.team) == 1:
            return score
        ranked = [(-self.plain(each), each.index) for each in self.team if each is not leader]
        for rank, (less, index) in enumerate(sorted(ranked)):
            name = self.melee.names[index]
            score.add(-less // 5 if rank < 2 else 1, name, "teams", name)
        return score


class GroundContest(TeamContest):
    """A team contest on the ground, where leverage counts."""

    def __init__(
        self, melee: Melee, team: list[Fighter], foe: Fighter, roll: Roll, skills: int, dx: bool
    ) -> None:
        super().__init__(melee, team, foe)
        self.roll: Final = roll
        self._skills: Final = skills
        self._dx: Final = dx

    def alone(self, ref: Referee, member: Fighter) -> Score:
        score = leverage(ref, self.melee, self.roll, member, self.foe, self._skills, self._dx)
        return add_extra_arms(score, hands_on(self.melee, member, self.foe))

    def against(self, ref: Referee, member: Fighter) -> Score:
        score = leverage(ref, self.melee, self.roll, self.foe, member, self._skills, self._dx)
        return add_extra_arms(score, self.arms_against(member))

    def arms_against(self, member: Fighter) -> int:
        """The arms that the foe uses: those on this member or, if he is held, his free ones."""
        melee, foe = self.melee, self.foe
        holding = hands_on(melee, foe, member)
        free = 0 if hold_on(melee, member, foe) is None else empty_hands(melee, foe)
        return free if arms_past_two(free) > arms_past_two(holding) else holding

    def plain(self, member: Fighter) -> int:
        best = max(member.lift, member.best_skill(self._skills).level)
        return max(best, member.sheet.dx) if self._dx else best
