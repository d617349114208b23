"""The exchange: the monster's result, less the hero's, is the damage."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.engine.fighters import Hero
from tussle.brawling.engine.ratings import NO_DICE, Ability, add_note, subtract
from tussle.core.referee import Referee
from tussle.core.scores import Contest, Reading, Roll

ATTACK: Final = Roll("attack", "exchange", "attack", NO_DICE)
WEAPON: Final = Roll("fighting back", "exchange", "weapon", NO_DICE)
OFF_HAND: Final = Roll("second weapon", "two-weapons", "off-hand", NO_DICE)
PLAIN: Final = Reading()


def exchange(
    ref: Referee, brawl: Brawl, attack: Ability, hero: Hero, two_weapons: bool, heroic: bool
) -> int:
    """Roll one attack on a hero, and return the damage."""
    monster, sheet, rulings = brawl.monster(), hero.sheet, brawl.rulings
    defense = hero.defense(two_weapons)

    blow = attack.score(ref, ATTACK, monster.name)
    if heroic:
        add_note(blow, "heroism forgoes armor and shield", "heroism")
    else:
        subtract(blow, hero.name, "defense", defense.value, "defense")
    if two_weapons and sheet.off_hand is not None:
        parry = ref.roll(sheet.off_hand.score(ref, OFF_HAND, hero.name), PLAIN)
        subtract(blow, hero.name, "second weapon", parry, "two-weapons")
    add_note(blow, monster.limit_label, "exchange")

    reply = sheet.weapon.score(ref, WEAPON, hero.name)
    subtract(reply, monster.name, "defense", monster.defense, "exchange")
    add_note(reply, sheet.limit_label, "limits")
    if not heroic:
        # These sums are the hero's secret, so they go with his own roll.
        add_note(reply, defense.label, "defense")
        add_note(reply, defense.limit_label, "limits")
    limit = sheet.limit
    if rulings.bonus_before_limit:
        reply.add(brawl.repeats, "repeat attack, before the limit", "repeats")
    else:
        # Adding the bonus after the limit is the same as raising both the roll and the limit.
        reply.add(brawl.repeats, "repeat attack, after the limit", "repeats")
        limit += brawl.repeats

    monsters_result = _LimitedRoll(monster.limit, rulings.floor_results)
    ref.expect(reply)
    ref.roll(blow, monsters_result)
    return ref.oppose(
        reply, _ExchangeDamage(monsters_result, _LimitedRoll(limit, rulings.floor_results))
    )


@final
@mypyc_attr(free_list_len=1)
class _LimitedRoll(Reading):
    """One side's modified roll, capped at its limit."""

    def __init__(self, limit: int | None, floored: bool) -> None:
        self.limit: Final = limit
        self.floored: Final = floored

    def held(self, made: int) -> int:
        if self.limit is not None and made > self.limit:
            return self.limit
        return 0 if self.floored and made < 0 else made

    def of(self, total: int, score: int) -> int:
        """Always 0: only the difference of two results matters, so the odds need no branch."""
        return 0

    def words(self, total: int, score: int) -> str:
        made = total + score
        held = self.held(made)
        if held == made:
            return f"makes {made}"
        return f"makes {made}, {'limited' if held < made else 'raised'} to {held}"


@final
@mypyc_attr(free_list_len=1)
class _ExchangeDamage(Contest):
    """The monster's result less the hero's. A hero who comes out ahead gains nothing."""

    def __init__(self, monsters: _LimitedRoll, heros: _LimitedRoll) -> None:
        self.monsters: Final = monsters
        self.heros: Final = heros

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        lead = self.monsters.held(total + score) - self.heros.held(their_total + their_score)
        return max(0, lead)

    def margin(self, total: int, score: int) -> str:
        return self.heros.words(total, score)

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        damage = self.of(total, score, their_total, their_score)
        return f"{damage or 'No'} damage to {{second}}."
