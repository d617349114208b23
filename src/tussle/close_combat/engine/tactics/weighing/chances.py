"""The chances of the rules' own rolls, each worked out once from the rule that reads the dice."""

from typing import Final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.defence.readings import CONTESTED, SEPARATE
from tussle.close_combat.engine.mechanics.rolls import FUMBLE, SUCCESS, THREE_DICE, grade, made
from tussle.close_combat.engine.striking.feints import FEINT_CONTEST

_THROWS: Final[list[tuple[int, float]]] = list(enumerate(THREE_DICE.chances(), THREE_DICE.low))
_SPAN: Final = THREE_DICE.high - THREE_DICE.low  # the most that two throws can differ by


def _differences() -> list[float]:
    """The chance of each difference between two throws, from `-_SPAN` up."""
    chances = [0.0] * (2 * _SPAN + 1)
    for mine, p in _THROWS:
        for theirs, q in _THROWS:
            chances[theirs - mine + _SPAN] += p * q
    return chances


_DIFFERENCES: Final = _differences()
_KEPT: Final = 64  # scores below this have their chances remembered
_landings: Final = [-1.0] * (2 * _KEPT * _KEPT)
_openings: Final[dict[tuple[int, int], list[float]]] = {}


def _success(score: int) -> float:
    chance = 0.0
    for total, p in _THROWS:
        if made(total, score):
            chance += p
    return chance


def _fumbles(score: int) -> float:
    chance = 0.0
    for total, p in _THROWS:
        if grade(total, score) == FUMBLE:
            chance += p
    return chance


def _wins(lead: int) -> float:
    chance = 0.0
    for p in _DIFFERENCES[max(0, _SPAN - lead + 1) :]:
        chance += p
    return chance


_LOWEST: Final = -_SPAN - 1  # no score or lead past these is any different
_HIGHEST: Final = THREE_DICE.high + 1
_SUCCESSES: Final = [_success(score) for score in range(_LOWEST, _HIGHEST + 1)]
_FUMBLES: Final = [_fumbles(score) for score in range(_LOWEST, _HIGHEST + 1)]
_WINS: Final = [_wins(lead) for lead in range(_LOWEST, _HIGHEST + 1)]


def _row(score: i64) -> i64:
    return min(max(score, _LOWEST), _HIGHEST) - _LOWEST


def success(score: int) -> float:
    return _SUCCESSES[_row(score)]


def fumbles(score: int) -> float:
    return _FUMBLES[_row(score)]


def margins(score: int) -> list[tuple[int, float]]:
    """Each margin that a roll may succeed by, with its share of all the successes."""
    return [(score - total, p / success(score)) for total, p in _THROWS if made(total, score)]


def wins(lead: int) -> float:
    """The chance of winning a Quick Contest with a score this much higher than the foe's."""
    return _WINS[_row(lead)]


def lands(score: i64, defence: i64, contested: bool) -> float:
    """The chance that an attack hits, and gets past this defence. One of 0 is none at all."""
    if not (0 <= score < _KEPT and 0 <= defence < _KEPT):
        return _lands(score, defence, contested)
    slot = (score * _KEPT + defence) * 2 + (1 if contested else 0)
    chance = _landings[slot]
    if chance < 0:
        chance = _landings[slot] = _lands(score, defence, contested)
    return chance


def _lands(score: int, defence: int, contested: bool) -> float:
    contest = CONTESTED if contested else SEPARATE
    chance = 0.0
    for total, p in _THROWS:
        result = grade(total, score)
        if result > SUCCESS or (result == SUCCESS and not defence):
            chance += p
        elif result == SUCCESS:
            for theirs, q in _THROWS:
                if contest.of(total, score, theirs, defence) < SUCCESS:
                    chance += p * q
    return chance


def openings(score: int, wariness: int) -> list[float]:
    """The chance that a feint takes each amount off the foe's defence, from 0 up."""
    chances = _openings.get((score, wariness))
    if chances is None:
        chances = [0.0] * max(1, score)
        for total, p in _THROWS:
            for theirs, q in _THROWS:
                chances[FEINT_CONTEST.of(total, score, theirs, wariness)] += p * q
        _openings[score, wariness] = chances
    return chances
