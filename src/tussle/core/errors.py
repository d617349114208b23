"""What Tussle raises for bad input. Every message names the place and the cure."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Self

Place = tuple[str | int, ...]


class TussleError(Exception):
    """Bad input. Nothing was changed.

    `place` is the path to the fault: the keys and list positions of a scenario, or the fields of a
    move. `kind` and `values` are the facts in the message, from which a form can word it afresh.
    """

    usual_message = ""  # for a class whose errors all say the same

    def __init__(
        self, message: str = "", place: Place = (), kind: str = "", **values: object
    ) -> None:
        super().__init__(message or self.usual_message)
        self.place, self.kind, self.values = place, kind or type(self).__name__, values

    @classmethod
    def worded(cls, template: str, place: Place = (), /, **values: object) -> Self:
        """The error whose kind is a constant template, such as "{foe} is down already."."""
        return cls(template.format_map(values), place, template, **values)

    @classmethod
    def restating(
        cls, error: "TussleError", where: object = "", cure: str = "", place: Place | None = None
    ) -> Self:
        """The same facts as an error of this class. `where` begins its words, and `cure` ends them.

        It stays at the error's place, unless another is given.
        """
        message = f"{where}: {error} {cure}" if where else f"{error} {cure}"
        kind, values = "" if error.kind == type(error).__name__ else error.kind, dict(error.values)
        if where:
            values["where"] = ": ".join(map(str, filter(None, [where, values.get("where")])))
        return cls(message.strip(), error.place if place is None else place, kind, **values)


@contextmanager
def restated(
    as_class: type[TussleError], where: object = "", cure: str = "", place: Place | None = None
) -> Iterator[None]:
    """Raise any bad input within this block again, as `TussleError.restating` words it."""
    try:
        yield
    except TussleError as error:
        raise as_class.restating(error, where, cure, place) from None


@contextmanager
def in_field(*fields: str) -> Iterator[None]:
    """Place any bad input within this block under a field of the move that is being made."""
    try:
        yield
    except TussleError as error:
        error.place = (*fields, *error.place)
        raise


class FileError(TussleError):
    """A file cannot be read or written."""


@contextmanager
def failing(what: str, cure: str = "") -> Iterator[None]:
    """Report an OSError within this block as a FileError: what failed, why, and the cure."""
    try:
        yield
    except OSError as error:
        raise FileError(f"{what}: {error.strerror}. {cure}".strip()) from None


class ScenarioError(TussleError):
    """A scenario is wrong. The message is worded for a file."""


def at_place(place: Place, cure: str = "") -> AbstractContextManager[None]:
    """Report bad input within this block as a fault at one place in the scenario."""
    return restated(ScenarioError, cure=cure, place=place)


class InvalidActionError(TussleError):
    """The words do not spell an action."""


class AmbiguousActionError(TussleError):
    """The words could mean more than one action."""


class IllegalActionError(TussleError):
    """The rules do not allow the action now."""


class InvalidAnswerError(TussleError):
    """The answer does not fit the question."""
