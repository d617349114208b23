"""How this game reads its dice: three of them, and low is good."""

from typing import Final, final

from tussle.core.dice import d6
from tussle.core.referee import Referee
from tussle.core.scores import Contest, Reading, Roll, Score, verdict

ONE_DIE: Final = d6(1)
THREE_DICE: Final = d6(3)

# The grades of a roll, worst first.
FUMBLE: Final = 0
FAILURE: Final = 1
NEAR_MISS: Final = 2
SUCCESS: Final = 3
CRITICAL: Final = 4
PERFECT: Final = 5
GRADE_WITH_TOTAL: Final = 100

LOST: Final = -1
TIED: Final = 0
WON: Final = 1


def success_roll(title: str, rule: str, kind: str, subkind: str = "") -> Roll:
    return Roll(title, rule, kind, THREE_DICE, subkind, adds=False)


def damage_roll(title: str, rule: str) -> Roll:
    return Roll(title, rule, "damage", ONE_DIE)


def made(total: int, score: int) -> bool:
    return total <= 4 or (total <= score and total <= 16)


def grade(total: int, score: int) -> int:
    if made(total, score):
        return CRITICAL if total <= 4 or (total <= 6 and total <= score - 10) else SUCCESS
    if total == 18 or (total == 17 and score < 16) or total - score >= 10:
        return FUMBLE
    return FAILURE


def margin_words(total: int, score: int) -> str:
    if total == score:
        return "makes it exactly"
    return f"makes it by {score - total}" if total < score else f"misses by {total - score}"


def success_words(total: int, score: int) -> str:
    if made(total, score) == (total <= score):
        return margin_words(total, score)
    return "always succeeds" if made(total, score) else "always fails"


@final
class _Success(Reading):
    def of(self, total: int, score: int) -> int:
        return 1 if made(total, score) else 0

    def words(self, total: int, score: int) -> str:
        return success_words(total, score)


@final
class Graded(Reading):
    """Reads a grade. Optionally a 3 is `PERFECT`, and a miss by up to `near` is `NEAR_MISS`."""

    def __init__(self, perfect: bool = False, near: int = 0) -> None:
        self._perfect: Final = perfect
        self._near: Final = near
        self._with_total: Reading | None = None

    def with_total(self) -> Reading:
        """Read as the grade times `GRADE_WITH_TOTAL`, plus the total of a plain success."""
        if self._with_total is None:
            self._with_total = GradeAndTotal(self, SUCCESS, SUCCESS)
        return self._with_total

    def of(self, total: int, score: int) -> int:
        result = grade(total, score)
        if result == FAILURE and self._near and total - score <= self._near:
            return NEAR_MISS
        return PERFECT if self._perfect and total == 3 else result

    def words(self, total: int, score: int) -> str:
        result = grade(total, score)
        if result == CRITICAL:
            return "a critical success"
        return "a critical failure" if result == FUMBLE else success_words(total, score)


@final
class Shortfall(Reading):
    """`SUCCESS`; `NEAR_MISS` for a failure by at most `near`; or else `FAILURE`."""

    def __init__(self, near: int, unless_critical: bool = False) -> None:
        self._near: Final = near
        self._unless_critical: Final = unless_critical

    def of(self, total: int, score: int) -> int:
        if made(total, score):
            return SUCCESS
        critical = self._unless_critical and grade(total, score) == FUMBLE
        return FAILURE if critical or total - score > self._near else NEAR_MISS

    def words(self, total: int, score: int) -> str:
        critical = self._unless_critical and grade(total, score) == FUMBLE
        return "a critical failure" if critical else success_words(total, score)


@final
class GradeAndTotal(Reading):
    """The grade times `GRADE_WITH_TOTAL`, plus the total for grades from `worst` to `best`."""

    def __init__(self, graded: Reading, worst: int, best: int) -> None:
        self._graded: Final = graded
        self._worst: Final = worst
        self._best: Final = best

    def of(self, total: int, score: int) -> int:
        result = self._graded.of(total, score)
        return result * GRADE_WITH_TOTAL + (total if self._worst <= result <= self._best else 0)

    def words(self, total: int, score: int) -> str:
        return self._graded.words(total, score)


@final
class _Damage(Reading):
    def of(self, total: int, score: int) -> int:
        return max(0, total + score)

    def words(self, total: int, score: int) -> str:
        return f"{self.of(total, score)} damage"


@final
class QuickContest(Contest):
    """The better margin wins, even if both fail.

    With `per`, a win reads as 1 plus the whole steps of that size in its margin. A loss reads as
    the negative of that if `both_ways`, and else as plain `LOST`. A tie reads as `tie`.
    """

    def __init__(self, per: int = 0, both_ways: bool = False, tie: int = TIED) -> None:
        self._per: Final = per
        self._both_ways: Final = both_ways
        self._tie: Final = tie

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        lead = (score - total) - (their_score - their_total)
        if lead > 0:
            return WON + lead // self._per if self._per else WON
        if lead < 0:
            return LOST - (-lead // self._per) if self._both_ways else LOST
        return self._tie

    def margin(self, total: int, score: int) -> str:
        return margin_words(total, score)

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        return verdict((score - total) - (their_score - their_total))


@final
class _RegularContest(Contest):
    """Decided only when one side succeeds and the other fails."""

    def of(self, total: int, score: int, their_total: int, their_score: int) -> int:
        if made(total, score) == made(their_total, their_score):
            return TIED
        return WON if made(total, score) else LOST

    def margin(self, total: int, score: int) -> str:
        return success_words(total, score)

    def words(self, total: int, score: int, their_total: int, their_score: int) -> str:
        result = self.of(total, score, their_total, their_score)
        if result == TIED:
            return "Neither prevails this second."
        return "{first} wins." if result == WON else "{second} wins."


_SUCCESS: Final = _Success()
_DAMAGE: Final = _Damage()
_QUICK: Final = QuickContest()
_TIE_WINS: Final = QuickContest(tie=WON)
_TIE_LOSES: Final = QuickContest(tie=LOST)
_REGULAR: Final = _RegularContest()
GRADED: Final = Graded()
PLAIN: Final = Reading()
BY_ONES: Final = QuickContest(per=1)


def succeeds(ref: Referee, score: Score) -> bool:
    return ref.roll(score, _SUCCESS) == 1


def roll_damage(ref: Referee, score: Score) -> int:
    return ref.roll(score, _DAMAGE)


def quick_contest(ref: Referee, mine: Score, theirs: Score, tie: int = TIED) -> int:
    """Roll a Quick Contest. `tie` is what a tie counts as: using it saves the odds a branch."""
    reading = _QUICK if tie == TIED else _TIE_WINS if tie == WON else _TIE_LOSES
    return ref.contest(mine, theirs, reading)


def _excess(mine: int, theirs: int) -> int:
    """What comes off both scores of a Regular Contest if both are over 14, so that it can end."""
    return max(mine, theirs) - 14 if mine > 14 and theirs > 14 else 0


def _chance_to_make(score: int) -> float:
    return sum(
        [chance for above, chance in enumerate(THREE_DICE.chances()) if made(3 + above, score)]
    )


def regular_chance(mine: int, theirs: int) -> float:
    excess = _excess(mine, theirs)
    return _chance_to_make(mine - excess) * (1 - _chance_to_make(theirs - excess))


def regular_contest(ref: Referee, me: str, mine: Score, foe: str, theirs: Score) -> int:
    if excess := _excess(mine.value, theirs.value):
        mine.add(-excess, "this and the foe's score are over 14", "contests", foe)
        theirs.add(-excess, "this and the foe's score are over 14", "contests", me)
    return ref.contest(mine, theirs, _REGULAR)
