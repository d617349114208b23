"""What tactics remember of a fighter besides his sheet. It seldom changes in a fight."""

from typing import Final, final

from tussle.close_combat.engine.state.conditions import MODIFIED, UNTIL_NEXT_TURN, WARDED, WITH_ROWS
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.lasting import Lasting
from tussle.close_combat.engine.state.powers.records import MISSILES

Weapons = tuple[Weapon, ...]
Effects = tuple[Lasting, ...]

_REMEMBERED: Final = WITH_ROWS.bits & ~UNTIL_NEXT_TURN.bits & ~MODIFIED.bits  # conditions
_TELLING: Final = 3  # the least modifier that is worth learning a fighter afresh for
_ROUNDED_TO: Final = 4  # so that the common ones, from 3 to 5, are learned as one


@final
class Outfit:
    """A fighter's gear, his crippled limbs, and the conditions and effects that tell."""

    def __init__(self, fighter: Fighter) -> None:
        self._wielded: Final = fighter.wielded
        self._stowed: Final = fighter.stowed
        self._crippled: Final = fighter.crippled
        self._shield: Final = fighter.shield
        self._knuckles: Final = fighter.knuckles
        self._stripped: Final = fighter.stripped
        self._ablated: Final = fighter.ablated
        self._conditions: Final = fighter.conditions & _REMEMBERED
        self._effects: Final = fighter.lasting
        self._alike = fighter.lasting  # the latest that were found to tell as those do

    def key(self) -> tuple[object, ...]:
        effects = [(e.condition, e.amount, e.against) for e in self._effects if _tells(e)]
        return (
            self._wielded, self._stowed, self._crippled, self._shield, self._knuckles,
            self._stripped, self._ablated, self._conditions,
            frozenset(effects) if effects else None,
        )  # fmt: skip

    def is_on(self, fighter: Fighter) -> bool:
        """Whether his outfit has an equal `key`, which this is far quicker than making."""
        return (
            (fighter.wielded is self._wielded or _are_the_same(fighter.wielded, self._wielded))
            and (fighter.stowed is self._stowed or _are_the_same(fighter.stowed, self._stowed))
            and fighter.crippled == self._crippled
            and fighter.shield == self._shield
            and fighter.knuckles == self._knuckles
            and fighter.stripped == self._stripped
            and (fighter.ablated is self._ablated or fighter.ablated == self._ablated)
            and fighter.conditions & _REMEMBERED == self._conditions
            and (fighter.lasting is self._effects or self._has_effects_of(fighter))
        )

    def _has_effects_of(self, fighter: Fighter) -> bool:
        his = fighter.lasting
        if his is not self._alike:
            if not _are_among(his, self._effects) or not _are_among(self._effects, his):
                return False
            self._alike = his
        return True

    def put_on(self, fighter: Fighter) -> Fighter:
        """Give it to a fresh fighter. Modifiers are rounded, and have no end."""
        fighter.wielded = self._wielded
        fighter.stowed = self._stowed
        fighter.crippled = self._crippled
        fighter.shield = self._shield
        fighter.knuckles = self._knuckles
        fighter.stripped = self._stripped
        fighter.ablated = self._ablated
        fighter.conditions = self._conditions
        for each in self._effects:
            if _tells(each):
                amount = round(each.amount / _ROUNDED_TO) * _ROUNDED_TO
                fighter.take_on(Lasting(each.condition, 0, amount, each.against))
        return fighter


def _are_the_same(these: Weapons, those: Weapons) -> bool:
    return len(these) == len(those) and all(each is those[i] for i, each in enumerate(these))


def _tells(effect: Lasting) -> bool:
    """Whether tactics remember it. A ward against missiles is seen as a shot that is not open."""
    if effect.condition.bits & MODIFIED.bits:
        return not -_TELLING < effect.amount < _TELLING
    return effect.condition is WARDED and effect.against != MISSILES


def _are_among(effects: Effects, others: Effects) -> bool:
    """Whether each of the effects that tells is like one of the others."""
    for effect in effects:
        if _tells(effect) and not any(
            other.condition is effect.condition
            and other.amount == effect.amount
            and other.against == effect.against
            for other in others
        ):
            return False
    return True
