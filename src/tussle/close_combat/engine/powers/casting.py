"""The roll to activate a power, and what each result of it costs."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import start_score
from tussle.close_combat.engine.mechanics.line_of_fire import range_penalty
from tussle.close_combat.engine.mechanics.rolls import (
    FAILURE,
    GRADE_WITH_TOTAL,
    GRADED,
    PERFECT,
    SUCCESS,
    GradeAndTotal,
    success_roll,
)
from tussle.close_combat.engine.powers.costs import count_use, pay
from tussle.close_combat.engine.powers.effects import Use
from tussle.close_combat.engine.powers.keeping import is_at_work
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import Curing, Power, RangePenalty
from tussle.close_combat.engine.state.traits import MAGIC_RESISTANCE
from tussle.core.referee import Referee
from tussle.core.scores import Score

CAST: Final = success_roll("to work the power", "powers", "power")
_CONCENTRATED_ON: Final = -3
_GRADE_AND_TOTAL: Final = GradeAndTotal(GRADED, SUCCESS, PERFECT)


def for_range(melee: Melee, power: Power, yards: int) -> int:
    if power.range_penalty is RangePenalty.TABLE:
        return range_penalty(melee, yards)
    return -yards if power.range_penalty is RangePenalty.YARD else 0


def casting_score(ref: Referee, melee: Melee, me: Fighter, power: Power) -> Score:
    """The user's score before range, and before the rows for his subject."""
    score = start_score(ref, CAST, me, power.roll or 0, power.name)
    score.add(-me.shock, "shock", "injury")
    for kept in me.power_state.kept:
        if kept.power.is_kept_on and kept.power.spell and is_at_work(melee, me, kept):
            penalty = _CONCENTRATED_ON if kept.power.concentrate else -1
            score.add(penalty, f"{kept.power.name} kept on" if ref.explains else "", "upkeep")
    return score


def add_subject(score: Score, me: Fighter, power: Power, subject: Fighter) -> Score:
    """Add the rows for the one fighter on whom it is cast."""
    if not power.has_one_subject:
        return score
    if power.spell and subject is not me:
        level = subject.sheet.level(MAGIC_RESISTANCE)
        score.add(-level, "Magic Resistance", "resisting", subject.name)
    if power.repeat_penalty:
        earlier = subject.power_state.treated.count(power.name)
        score.add(power.repeat_penalty * earlier, "earlier castings today", "powers", subject.name)
    return score


def activate(ref: Referee, use: Use, score: Score | None, cost: int) -> bool:
    """Make the roll, if the power has one, and pay for it. Returns whether the power works."""
    melee, me, power = use.melee, use.me, use.power
    count_use(melee, me, power)
    if score is None:
        pay(ref, melee, me, cost)
        return True
    if power.resistance is None and not any(isinstance(each, Curing) for each in power.effects):
        result = ref.roll(score, GRADED)
    else:  # the margin will count
        result, use.cast_dice = divmod(ref.roll(score, _GRADE_AND_TOTAL), GRADE_WITH_TOTAL)
        use.cast_at, use.cast_score = score.value, score
    pay(ref, melee, me, 0 if result > SUCCESS else min(1, cost) if result == FAILURE else cost)
    return result >= SUCCESS


def note_treatment(power: Power, subject: Fighter) -> None:
    """Remember a casting that makes the next one on him harder."""
    if power.repeat_penalty:
        subject.revise_powers().treated = tuple(sorted([*subject.power_state.treated, power.name]))
