"""What Tussle raises for bad input. Every message names the place and the cure."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

Place = tuple[str | int, ...]


class TussleError(Exception):
    """Bad input. Nothing was changed.

    `place` is the path to the fault: the keys and list positions of a scenario, or the fields of a
    move. `kind` and `values` are the facts in the message, from which a form can word it afresh.
    """

    def __init__(
        self, message: str = "", place: Place = (), kind: str = "", **values: object
    ) -> None:
        super().__init__(message)
        self.place, self.kind, self.values = place, kind or type(self).__name__, values

    @classmethod
    def worded(cls, template: str, place: Place = (), /, **values: object) -> Self:
        """The error whose kind is a constant template, such as "{foe} is down already."."""
        return cls(template.format_map(values), place, template, **values)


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

    def at(self, place: Place, where: str = "") -> "ScenarioError":
        """The same error at another place. The message begins with `where`, if that is given."""
        message = f"{where}: {self}" if where else str(self)
        wheres = ": ".join(filter(None, [where, str(self.values.get("where", ""))]))
        return ScenarioError(message, place, self.kind, **self.values | {"where": wheres})


@contextmanager
def at_place(place: Place, cure: str = "") -> Iterator[None]:
    """Report bad input within this block as a fault at one place in the scenario."""
    try:
        yield
    except TussleError as error:
        raise ScenarioError(f"{error} {cure}".strip(), place) from None


class InvalidActionError(TussleError):
    """The words do not spell an action."""


class AmbiguousActionError(TussleError):
    """The words could mean more than one action."""


class IllegalActionError(TussleError):
    """The rules do not allow the action now."""


class InvalidAnswerError(TussleError):
    """The answer does not fit the question."""
