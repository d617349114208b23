"""Takedowns and judo throws."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import (
    NO_EMPTY_HAND,
    TOO_SLIGHT,
    OnHeldFoe,
    grapple,
)
from tussle.close_combat.engine.mechanics.contests import (
    GROUNDWORK,
    better,
    grip_strength,
    nimble,
    struggle,
)
from tussle.close_combat.engine.mechanics.gripping import let_go, lose_pins
from tussle.close_combat.engine.mechanics.movement.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.movement.relocating import set_posture
from tussle.close_combat.engine.mechanics.rolls import LOST, WON, success_roll
from tussle.close_combat.engine.mechanics.teams import (
    TeamContest,
    all_helpers,
    bring_in_helpers,
    team_of,
    team_refusal,
)
from tussle.close_combat.engine.mechanics.wounding.pain import roll_for_stun
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import ALL_OUT, ONE_HAND, Action, Verb
from tussle.close_combat.engine.state.body import KNEELING, PRONE, STANDING, SUPINE, TORSO
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import (
    ARM_HELD,
    counts_as,
    free_grip,
    hands_holding,
    has_hand_for,
)
from tussle.close_combat.engine.state.hexes import DIRECTIONS, Arc, neighbour
from tussle.close_combat.engine.state.holds import (
    get_on_top,
    grapple_on,
    is_nuisance,
    is_pinned,
    side_of,
)
from tussle.close_combat.engine.state.melee import Melee, Situation
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL, SUMO
from tussle.core.referee import Decision, Referee
from tussle.core.scores import Score

TAKING_DOWN: Final = success_roll("in the takedown", "takedown", "contest", "takedown")
THROWING: Final = success_roll("in the throw", "judo-throw", "contest")
FOLLOW: Final = Decision(
    "follow", "Does {who} follow the foe down, and keep hold?", "takedown", "follow the foe down"
)
SPRAWL: Final = Decision("sprawl", "Toward which hex does {who} lay the foe out?", "takedown")

TAKEDOWN_TEAM: Final = 3


def _bring_down(ref: Referee, melee: Melee, winner: Fighter, loser: Fighter) -> None:
    """Lay the loser down, toward a hex that the winner picks. From behind, he falls prone."""
    posture = PRONE if side_of(melee, winner, loser) is Arc.REAR else SUPINE
    ways = DIRECTIONS
    if not melee.settings.walls.empty:
        clear = [way for way in range(6) if not melee.settings.is_wall(neighbour(loser.at, way))]
        ways = tuple([DIRECTIONS[way] for way in clear]) or DIRECTIONS
    way = Situation(melee, winner, loser).decide(ref, SPRAWL, ways)
    set_posture(ref, melee, loser, posture, DIRECTIONS.index(way))
    loser.yards_run = 0
    ref.report(events.LIES, loser, thing=posture)
    let_go(ref, melee, loser, winner)
    lose_pins(ref, melee, loser)


def _follow_or_stand(ref: Referee, melee: Melee, winner: Fighter, loser: Fighter) -> None:
    if not is_pinned(melee, winner) and Situation(melee, winner, loser).agrees(ref, FOLLOW):
        set_posture(ref, melee, winner, KNEELING)
        get_on_top(winner, loser)
        ref.report(events.FOLLOWS_DOWN, winner)
    elif winner.posture.upright:
        let_go(ref, melee, winner, loser)


def _throwing_score(ref: Referee, melee: Melee, fighter: Fighter) -> Score:
    return better(
        nimble(ref, melee, TAKING_DOWN, fighter, GROUNDWORK | SUMO),
        grip_strength(ref, TAKING_DOWN, fighter),
    )


@final
class TakedownContest(TeamContest):
    def alone(self, ref: Referee, member: Fighter) -> Score:
        melee, posture = self.melee, member.stance
        score = _throwing_score(ref, melee, member)
        if posture.lying:
            score.add(-5, posture.name)
        elif not posture.upright and not posture.sprawled:
            score.add(-2, posture.name)
        # A standing fighter can trip instead, at no penalty.
        held = hands_holding(melee, member, self.foe)
        if posture is not STANDING and (held or counts_as(member, free_grip(melee, member))) == 1:
            score.add(-3, "one-handed")
        return score

    def against(self, ref: Referee, member: Fighter) -> Score:
        return _throwing_score(ref, self.melee, self.foe)

    def plain(self, member: Fighter) -> int:
        return max(member.lift, max(member.sheet.dx, member.best_skill(GROUNDWORK | SUMO).level))


class TeamEffort(OnHeldFoe):
    takes: tuple[str, ...] = ("helpers",)
    most = 0

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        together = self.together(melee, me, foe)
        return [Action(self, foe.index), together] if together.helpers else [together]

    def together(self, melee: Melee, me: Fighter, foe: Fighter) -> Action:
        action = Action(self, foe.index)
        action.helpers = all_helpers(melee, me, foe, self.most)
        return action


@final
class Takedown(TeamEffort):
    """Take a foe down. With no hold, the action begins with a grapple."""

    name = "takedown"
    aliases: tuple[str, ...] = ("take down", "trip")
    rule = "takedown"
    aim = "downs the foe"
    manners: tuple[int, ...] = (ONE_HAND, ALL_OUT)
    most = TAKEDOWN_TEAM

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.posture.upright:
            return "{foe} is down already."
        if not has_hand_for(melee, me, foe):
            return NO_EMPTY_HAND if grapple_on(melee, me, foe) is None else ARM_HELD
        return grip_refusal(melee, me, foe, action) or team_refusal(
            melee, me, foe, action, self.most
        )

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if grapple_on(melee, me, foe) is None and not grapple(ref, melee, me, foe, action):
            return False
        team = team_of(melee, me, action)
        bring_in_helpers(ref, melee, team, foe)
        contest = TakedownContest(melee, team, foe)
        leader = contest.leader()
        mine, theirs = contest.helped(ref, leader), contest.against(ref, leader)
        result = struggle(ref, melee, leader, mine, foe, theirs)
        if result == WON:
            ref.report(events.TAKES_DOWN, me, foe)
            for helper in action.helpers:
                let_go(ref, melee, foe, melee.fighters[helper])
            _bring_down(ref, melee, me, foe)
            _follow_or_stand(ref, melee, me, foe)
        elif result == LOST:
            ref.report(events.TAKEN_DOWN_INSTEAD, leader, foe)
            _bring_down(ref, melee, foe, leader)
            _follow_or_stand(ref, melee, foe, leader)
        else:
            ref.report(events.FAILS_TO, me, foe, "take down")
        return result == WON


@final
class Throw(Verb):
    """Use Judo to throw a foe whose blow has just been parried."""

    name = "throw"
    aliases: tuple[str, ...] = ("judo throw",)
    group = "holds"
    rule = "judo-throw"
    aim = "throws"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if me.best_skill(JUDO) is NO_SKILL:
            return "A throw takes Judo and empty hands."
        if melee.caught != foe.index:
            return "A throw must follow a bare-handed parry of {foe}'s attack."
        if not me.posture.upright or not foe.posture.upright:
            return "Both must be on their feet for a throw."
        if is_nuisance(me, foe):
            return TOO_SLIGHT
        return grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        close_in(ref, melee, me, foe, foe.at)
        mine = nimble(ref, melee, THROWING, me, JUDO)
        theirs = nimble(ref, melee, THROWING, foe, GROUNDWORK)
        if struggle(ref, melee, me, mine, foe, theirs) != WON:
            ref.report(events.FAILS_TO, me, foe, "throw")
            return False
        ref.report(events.THROWS, me, foe)
        _bring_down(ref, melee, me, foe)
        if melee.settings.edition.wounds.can_be_stunned(foe, TORSO, critical=False):
            roll_for_stun(ref, foe, 0)
        return True


TAKEDOWN: Final = Takedown()
THROW: Final = Throw()
