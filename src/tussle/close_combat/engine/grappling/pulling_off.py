"""Pulling a helmet, a cloak or other loose gear off a foe."""

from typing import Final, final

from tussle.close_combat.engine.grappling.grapples import grab_refusal
from tussle.close_combat.engine.mechanics.contests import (
    skilled,
    struggle,
)
from tussle.close_combat.engine.mechanics.movement.closing import close_in
from tussle.close_combat.engine.mechanics.rolls import (
    WON,
    success_roll,
)
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.action import Action, Verb
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import NO_SKILL
from tussle.core.errors import IllegalActionError
from tussle.core.referee import Referee

PULLING: Final = success_roll("in the tug for the gear", "pull-off", "contest")


@final
class PullOff(Verb):
    name = "pull off"
    group = "grabs"
    rule = "pull-off"
    aim = "gets it off"
    takes: tuple[str, ...] = ("item",)

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return self.for_each([piece.name for piece in foe.sheet.armour if piece.loose], foe.index)

    def _position(self, foe: Fighter, action: Action) -> int:
        for position, piece in enumerate(foe.sheet.armour):
            if layers.wears(foe, position) and (
                piece.name == action.item if action.item else piece.loose
            ):
                return position
        return -1

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        position = self._position(foe, action)
        if position < 0:
            return "{foe} wears no such thing that could be pulled off."
        if not foe.sheet.armour[position].loose:
            return "That armour is firmly attached. For super strength, the GM can force it."
        return grab_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        position = self._position(foe, action)
        if position < 0:
            raise IllegalActionError(f"That cannot be forced: {foe} wears no such thing.")
        close_in(ref, melee, me, foe, foe.at)
        piece = foe.sheet.armour[position]
        mine = skilled(ref, melee, PULLING, me, NO_SKILL)
        if struggle(ref, melee, me, mine, foe, skilled(ref, melee, PULLING, foe, NO_SKILL)) != WON:
            ref.report(events.TUGS, me, foe, piece.name)
            ref.report(events.GAINS_NOTHING, me)
            return False
        foe.stripped |= 1 << position
        ref.report(events.RIPS_OFF if piece.cloth else events.PULLS_OFF, me, foe, piece.name)
        return True


PULL_OFF: Final = PullOff()
