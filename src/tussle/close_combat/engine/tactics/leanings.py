"""What sets one style apart from another: how much it makes of each kind of action."""

from typing import Final, final

from tussle.close_combat.engine.state.sheet import Sheet, Style


@final
class Leaning:
    """Each number multiplies the worth of such actions. 1 is taking them as they come."""

    def __init__(self, blows: float, holds: float, slams: float, merciful: bool = False) -> None:
        self.blows: Final = blows
        self.holds: Final = holds
        self.slams: Final = slams
        self.merciful: Final = merciful  # he shuns what may kill, and piles on with his allies


_PLAIN: Final = Leaning(blows=1.0, holds=1.0, slams=0.7)
_MERCIFUL: Final = Leaning(blows=0.4, holds=1.3, slams=0.7, merciful=True)
_LEANINGS: Final[dict[Style, Leaning]] = {
    Style.WRESTLER: Leaning(blows=0.7, holds=1.2, slams=0.5),
    Style.ARMED: Leaning(blows=1.0, holds=0.5, slams=0.0),
    Style.SUBDUE: _MERCIFUL,
    Style.TACKLER: Leaning(blows=0.7, holds=1.1, slams=2.0),
    Style.BEAST: Leaning(blows=1.0, holds=1.0, slams=1.3),
}


def leaning_of(me: Sheet, foe: Sheet, armed: bool = True) -> Leaning:
    if me.orders.takes_alive or foe.orders.wanted_by == me.side:
        return _MERCIFUL
    if me.style is Style.ARMED and not armed:
        return _PLAIN
    return _LEANINGS.get(me.style, _PLAIN)
