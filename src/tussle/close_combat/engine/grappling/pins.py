"""Holding a downed foe helpless."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import NO_HOLD
from tussle.close_combat.engine.grappling.takedowns import TeamEffort
from tussle.close_combat.engine.mechanics.contests import GROUNDWORK, leverage, struggle
from tussle.close_combat.engine.mechanics.relocating import set_posture
from tussle.close_combat.engine.mechanics.rolls import WON, success_roll
from tussle.close_combat.engine.mechanics.teams import rally, team_leverage, team_of, team_refusal
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import KNEELING, TORSO
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.holds import (
    empty_hands,
    grapple_on,
    is_pinned,
    let_go,
    needed,
    take_hold,
)
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee

PINNING: Final = success_roll("in the pin", "pin", "contest")
PIN_TEAM: Final = 6


@final
class Pin(TeamEffort):
    name = "pin"
    rule = "pin"
    aim = "pins"
    most = PIN_TEAM

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = grapple_on(melee, me, foe)
        if foe.posture.upright or foe.posture is KNEELING:
            return "{foe} is not on the ground. He must be lying, sitting or crawling."
        if hold is None:
            return NO_HOLD
        if hold.pin:
            return "{me} has {foe} pinned already."
        return team_refusal(melee, me, foe, action, self.most)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        """A loss or a tie changes nothing."""
        needed(grapple_on(melee, me, foe))
        team = team_of(melee, me, action)
        rally(ref, melee, team, foe)
        leader, mine = team_leverage(ref, melee, PINNING, team, foe, GROUNDWORK)
        theirs = leverage(ref, melee, PINNING, foe, leader, GROUNDWORK)
        if struggle(ref, melee, mine, foe, theirs, melee.settings.regular_contests) != WON:
            ref.tell("{} is not pinned.", foe)
            return False
        if not is_pinned(melee, foe):
            foe.pin_wait = melee.settings.first_pin_wait
        for member in team:
            if member.posture.upright:
                set_posture(melee, member, KNEELING)
            hold = grapple_on(melee, member, foe)
            if hold is None and empty_hands(melee, member):
                hold = take_hold(melee, member, foe, empty_hands(melee, member), TORSO)
            if hold is not None:
                hold.pin = True
        let_go(melee, foe)
        foe.on_top_of = NOBODY
        ref.tell("{} pins {}.", me, foe)
        return True


PIN: Final = Pin()
