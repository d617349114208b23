"""Holding a downed foe helpless."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import NO_HOLD
from tussle.close_combat.engine.grappling.takedowns import TeamEffort
from tussle.close_combat.engine.mechanics.contests import GROUNDWORK, struggle
from tussle.close_combat.engine.mechanics.gripping import let_go, take_hold
from tussle.close_combat.engine.mechanics.relocating import set_posture
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.mechanics.teams import (
    GroundContest,
    TeamContest,
    rally,
    team_of,
    team_refusal,
)
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import CRAWLING, KNEELING, PRONE, SUPINE, TORSO
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.hands import ARM_HELD, free_grip, has_hand_for
from tussle.close_combat.engine.state.hexes import Arc
from tussle.close_combat.engine.state.holds import grapple_on, is_pinned, needed
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee

PINNING: Final = success_roll("in the pin", "pin", "contest", "pin")
PIN_TEAM: Final = 6


def pinning(melee: Melee, team: list[Fighter], foe: Fighter) -> TeamContest:
    contest = GroundContest(melee, team, foe, PINNING, GROUNDWORK, dx=False)
    contest.regular = melee.settings.regular_contests
    return contest


@final
class Pin(TeamEffort):
    name = "pin"
    rule = "pin"
    aim = "pins"
    most = PIN_TEAM

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = grapple_on(melee, me, foe)
        if foe.posture.upright:
            return "{foe} is not on the ground. A takedown comes first."
        if hold is None:
            return NO_HOLD
        if hold.pin:
            return "{me} has {foe} pinned already."
        if not has_hand_for(melee, me, foe):
            return ARM_HELD
        return team_refusal(melee, me, foe, action, self.most)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        """A loss or a tie changes nothing."""
        side = needed(grapple_on(melee, me, foe)).side
        team = team_of(melee, me, action)
        rally(ref, melee, team, foe)
        contest = pinning(melee, team, foe)
        leader = contest.leader()
        mine, theirs = contest.helped(ref, leader), contest.against(ref, leader)
        if struggle(ref, melee, leader, mine, foe, theirs, contest.regular) != WON:
            ref.tell("{} is not pinned.", foe)
            return False
        if not is_pinned(melee, foe):
            foe.pin_wait = melee.settings.first_pin_wait
        if not foe.posture.lying:
            face_down = side is Arc.REAR or foe.posture is CRAWLING
            set_posture(ref, melee, foe, PRONE if face_down else SUPINE)
        for member in team:
            if member.posture.upright:
                set_posture(ref, melee, member, KNEELING)
            hold = grapple_on(melee, member, foe)
            if hold is None and free_grip(melee, member):
                hold = take_hold(ref, melee, member, foe, free_grip(melee, member), TORSO)
            if hold is not None:
                hold.pin = True
        ref.tell("{} pins {}.", me, foe)
        let_go(ref, melee, foe)
        foe.on_top_of = NOBODY
        return True


PIN: Final = Pin()
