"""What sets one fighter's choices apart from another's: his style, and his wits."""

from typing import Final, final

from tussle.close_combat.engine.slamming.knockback import can_brush_aside
from tussle.close_combat.engine.state.action import Verb
from tussle.close_combat.engine.state.sheet import Sheet, Style
from tussle.close_combat.engine.state.traits import CANNOT_LEARN

_LEAST_REASON: Final = 6  # IQ: below it he is an animal
_LEAST_CUNNING: Final = 3  # and below this he is mindless


@final
class Leaning:
    """Each number multiplies the gain from such actions. 1 is taking them as they come."""

    def __init__(self, blows: float, holds: float, slams: float, merciful: bool = False) -> None:
        self.blows: Final = blows
        self.holds: Final = holds
        self.slams: Final = slams
        self.merciful: Final = merciful  # he shuns what may kill, and piles on with his allies

    def liking_for(self, verb: Verb) -> float:
        if verb.group == "slams":
            return self.slams
        return self.holds if is_wrestling(verb) else self.blows if verb.attack else 1.0


def is_wrestling(verb: Verb) -> bool:
    """It takes a hold or uses one. Getting out of a hold is not wrestling by choice."""
    return verb.attack and (verb.group == "holds" or verb.group == "grabs")


_PLAIN: Final = Leaning(blows=1.0, holds=1.0, slams=0.8)
_MERCIFUL: Final = Leaning(blows=0.4, holds=1.3, slams=0.7, merciful=True)
_AFTER_A_RUNNER: Final = Leaning(blows=1.0, holds=1.3, slams=1.0)
_LEANINGS: Final[dict[Style, Leaning]] = {
    Style.WRESTLER: Leaning(blows=0.8, holds=1.2, slams=0.8),
    Style.ARMED: Leaning(blows=1.0, holds=0.7, slams=0.5),
    Style.SUBDUE: _MERCIFUL,
    Style.TACKLER: Leaning(blows=0.8, holds=1.1, slams=1.5),
    Style.BEAST: Leaning(blows=1.0, holds=1.0, slams=1.2),
}


def leaning_of(me: Sheet, foe: Sheet, armed: bool = True) -> Leaning:
    if me.orders.takes_alive or foe.orders.wanted_by == me.side:
        return _MERCIFUL
    if foe.style is Style.ESCAPE and me.style is not Style.SUBDUE and me.style is not Style.TACKLER:
        return _AFTER_A_RUNNER
    if me.style is Style.ARMED and not armed:
        return _PLAIN
    if me.style is Style.BEAST and not can_brush_aside(me, foe):
        return _PLAIN
    return _LEANINGS.get(me.style, _PLAIN)


def is_animal(sheet: Sheet) -> bool:
    """It goes for the throat or a limb, but does not feint, or grab at a foe's gear."""
    return sheet.iq < _LEAST_REASON or sheet.has(CANNOT_LEARN)


def is_mindless(sheet: Sheet) -> bool:
    """It strikes at the body, and aims at nothing."""
    return sheet.iq < _LEAST_CUNNING
