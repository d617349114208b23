"""A length of rest, as people type it and as it is shown."""

import re
from datetime import timedelta

from tussle.core.errors import TussleError
from tussle.core.game import DAY, HOUR, MINUTE, NIGHT

LONGEST = 365 * DAY

_UNITS = {
    1: ("second", "sec", "s"),
    MINUTE: ("minute", "min", "m"),
    HOUR: ("hour", "hr", "h"),
    NIGHT: ("night", "overnight"),
    DAY: ("day", "d"),
    7 * DAY: ("week", "wk", "w"),
}
_SECONDS_IN = {
    word + plural: seconds
    for seconds, words in _UNITS.items()
    for word in words
    for plural in (("", "s") if len(word) > 1 else ("",))
}
_NUMBERS = {"": 1.0, "a": 1.0, "an": 1.0, "one": 1.0, "half a": 0.5, "half an": 0.5}
_PART = re.compile(
    r"(?:(?P<number>\d{1,9}(?:\.\d{1,9})?)[ -]?|(?P<word>half an?|an?|one) |)(?P<unit>[a-z]+)"
    r"(?:,? and |,? |(?=\d)|$)"
)
_CURE = 'Give a number and a unit, such as "10 minutes", "1h30m", "a night" or "3 days".'


def read_rest(given: str | timedelta | None) -> int:
    """The seconds in words such as "2 hours"."""
    if isinstance(given, timedelta):
        seconds = given.total_seconds()
    else:
        seconds = _seconds(" ".join(str(given or "").lower().split()))
    if not 0 <= seconds <= LONGEST:
        raise TussleError(f"A rest lasts from no time to {spell_rest(LONGEST)}. {_CURE}")
    return round(seconds)


def _seconds(text: str) -> float:
    seconds, position = 0.0, 0
    while position < len(text) and text not in ("0", "none"):
        part = _PART.match(text, position)
        if part is None or part["unit"] not in _SECONDS_IN:
            raise TussleError(f"{text[:40]!r} is not a length of rest. {_CURE}")
        number = float(part["number"]) if part["number"] else _NUMBERS[part["word"] or ""]
        seconds += number * _SECONDS_IN[part["unit"]]
        position = part.end()
    return seconds


def spell_rest(seconds: int) -> str:
    """Words that `read_rest` reads back, such as "1 day 2 hours"."""
    parts = []
    for unit in (DAY, HOUR, MINUTE, 1):
        number, seconds = divmod(seconds, unit)
        if number:
            parts.append(f"{number} {_UNITS[unit][0]}{'s' if number > 1 else ''}")
    return " ".join(parts) or "none"
