"""The roll that each answer to a decision would lead to, found by playing the answer on a copy."""

from tussle.core.records import ChoiceQuestion, RollQuestion, Working
from tussle.table.position import FightPosition

_MOST_OPTIONS = 8
_DECLINING = ("no", "none")


def rolls_ahead(position: FightPosition) -> dict[str, Working]:
    """For each option, the decider's own roll that comes next. Empty if they would all be alike."""
    question = position.question
    if not isinstance(question, ChoiceQuestion) or len(question.options) > _MOST_OPTIONS:
        return {}
    rolls = {option: _roll_after(position, question.who, option) for option in question.options}
    found = {option: roll for option, roll in rolls.items() if roll is not None}
    # One who declines may next roll for something else, such as the wound that he then takes.
    at_stake = {roll.kind for option, roll in found.items() if option not in _DECLINING}
    found = {option: roll for option, roll in found.items() if roll.kind in at_stake}
    differ = len({(each.dice, each.score) for each in found.values()}) > 1
    return found if differ or len(found) < len(rolls) else {}


def _roll_after(position: FightPosition, who: str, answer: str) -> Working | None:
    """The roll that follows an answer. Any offer on the way, such as a retreat, is declined."""
    ahead = position.fork()
    ahead.reply(answer)
    ahead.run_on()
    asked = ahead.question
    if asked is None or asked.who != who or ahead.count != position.count:
        return None
    if isinstance(asked, RollQuestion):
        return asked.working if asked.working.rows else None
    return _roll_after(ahead, who, "no") if "no" in asked.options else None
