"""The kinds of thing that can happen in a fight. Each ruleset lists its own, in `events.py`."""

from enum import Enum
from functools import partial
from typing import Final, final


class Role(Enum):
    """The part that an event plays in the story of a turn."""

    DEED = "deed"  # something that a fighter does, or tries to do
    IDLE = "idle"  # a deed that settles nothing, so that a run of such turns can be folded
    RESULT = "result"  # what came of a deed
    SETBACK = "setback"  # a result that goes against what came before, and is joined with "but"
    MINOR = "minor"  # a result that is not told if the fighter then goes out of the fight
    FATE = "fate"  # what puts a fighter out of the fight; it is told last
    ASIDE = "aside"  # a whole sentence
    DETAIL = "detail"  # a whole sentence, which only the full working has


@final
class Happening:
    """A kind of event, and its words. Saved fights know it by `name`, so that must not change.

    Unless they are a whole sentence, the words follow the name of the fighter, as in "pins {whom}".
    They may use the event's `who`, `whom`, `thing`, `part` and `amount`, and these marks:

    - `[ at the {part}]` is left out if a value in it is empty.
    - `{it}` is "the {thing}", or just "it" if the same sentence has already named the thing.
    - `{amount:hex/hexes}` is singular or plural to suit the amount.
    - In an idle deed, `wait{s}` and `{count:is/are}` suit the number of fighters who do it.
    - `drops | the {thing}` says its verb only once, if several such events come together.
    - A deed that ends in a full stop has told its outcome, so the next deed begins a new sentence.
    """

    def __init__(
        self,
        role: Role,
        name: str,
        words: str,
        discreet: str | None = None,
        belied_by: "Happening | None" = None,
    ) -> None:
        assert name not in HAPPENINGS, f"two kinds of event are called {name!r}"
        self.name: Final = name
        self.role: Final = role
        self.words: Final = words
        self.discreet: Final = discreet  # what the foes of `who` hear, if `words` are a secret
        self.belied_by: Final = belied_by  # a sentence that tells of that leaves this out
        HAPPENINGS[name] = self


HAPPENINGS: Final[dict[str, Happening]] = {}

# Each of these makes a kind of event from its name and its words.
deed: Final = partial(Happening, Role.DEED)
idle: Final = partial(Happening, Role.IDLE)
result: Final = partial(Happening, Role.RESULT)
setback: Final = partial(Happening, Role.SETBACK)
minor: Final = partial(Happening, Role.MINOR)
fate: Final = partial(Happening, Role.FATE)
aside: Final = partial(Happening, Role.ASIDE)
detail: Final = partial(Happening, Role.DETAIL)


def secret(name: str, words: str, discreet: str = "") -> Happening:
    """A detail that gives away a number of `who`'s, whose foes hear only `discreet`."""
    return Happening(Role.DETAIL, name, words, discreet)


VERDICT: Final = detail("verdict", "")  # a contest's result, which the contest itself words
