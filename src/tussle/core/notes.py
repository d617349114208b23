"""The report of an import: how each figure was worked out, and what is not modelled.

Notes are typed records. They are put into words last, and the words are never parsed.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from pydantic import Field

from tussle.core.forms import UNPRINTABLE, Form, optional


class NoteKind(StrEnum):
    """The kinds of note, in the order that a report lists them."""

    MISFIT = auto()  # a figure does not agree with the other figures of its sheet
    ESTIMATE = auto()  # a figure that sways the fight was missing, and has been guessed
    READ = auto()
    CONVERTED = auto()
    ASSUMED = auto()
    SKIPPED = auto()  # something was not imported, and cannot affect a fight
    OVERRIDDEN = auto()


_OPENINGS = {
    NoteKind.MISFIT: "CHECK {key}: ",
    NoteKind.ESTIMATE: "{key} MISSING: ",
    NoteKind.READ: "Read: ",
    NoteKind.CONVERTED: "Converted: ",
    NoteKind.ASSUMED: "Assumed: ",
    NoteKind.SKIPPED: "Left out: ",
    NoteKind.OVERRIDDEN: "Overridden by the scenario: ",
}


def one_line(text: str) -> str:
    """Any text on one line, with nothing in it that a terminal would act on."""
    return " ".join(UNPRINTABLE.sub(" ", text).split())


@dataclass(frozen=True)
class Note:
    """One remark on how a fighter was imported."""

    kind: NoteKind
    key: str  # the scenario key that it is about, or "" if it is about no single key
    template: str  # a sentence with a {field} for each of the values
    values: Mapping[str, object] = field(default_factory=dict)

    @property
    def is_alert(self) -> bool:
        """Whether the GM should look at this note before trusting a result."""
        return self.kind in (NoteKind.MISFIT, NoteKind.ESTIMATE)

    @property
    def text(self) -> str:
        """The note in words. A value that is a list is written with semicolons."""
        values = {
            name: "; ".join(map(str, value)) if isinstance(value, list) else value
            for name, value in self.values.items()
        }
        opening = _OPENINGS[self.kind].format(key=self.key.replace("_", " ").upper())
        return one_line(opening + (self.template.format_map(values) if values else self.template))


class Alert(Form):
    """Marks a line of a fighter's `notes` as one to look at before any result is trusted."""

    kind: NoteKind
    key: str = Field(description="The key whose figure is in doubt.")
    text: str = Field(description="The line of notes.")


class Sort(StrEnum):
    """What sort of thing was left out."""

    TRAIT = auto()
    LIMIT = auto()  # a condition on something that the fight does have
    ATTACK = auto()
    EFFECT = auto()  # what an attack does besides its damage
    SPELL = auto()
    APTITUDE = auto()  # what makes the fighter a caster, such as Magery
    SKILL = auto()
    TECHNIQUE = auto()
    GEAR = auto()
    ARMOUR = auto()
    STATE = auto()  # something that is true of the fighter just now, such as being grappled
    NOTES = auto()  # rules that the sheet gives only as prose
    UNKNOWN = auto()


class Severity(StrEnum):
    """How much an omission can change a fight, from most to least."""

    DECISIVE = auto()
    MAJOR = auto()
    NOTABLE = auto()
    MINOR = auto()
    SLIGHT = auto()


class Leaves(StrEnum):
    """Whether an omission leaves the fighter weaker or stronger than his sheet."""

    WEAKER = auto()
    STRONGER = auto()
    UNKNOWN = auto()


class Circumstance(StrEnum):
    """Something that a fight must have in it, for an omission to matter."""

    POISON = auto()  # a foe does toxic damage, or has a venom
    FIRE = auto()  # a foe does burning damage
    ACID = auto()  # a foe does corrosive damage
    MAGIC = auto()  # a foe casts spells
    MIND = auto()  # a foe frightens, charms or controls minds
    MISSILES = auto()  # a foe shoots or throws
    SHOOTING = auto()  # the fighter himself shoots or throws
    DIVISOR = auto()  # a foe's attack has an armour divisor
    ALLIES = auto()  # the fighter has someone on his side
    CAUSE = auto()  # a foe's attack is of the omission's `cause`, such as silver or cold
    SETTING = auto()  # the place has something that no map has, such as water or darkness


class Omission(Form):
    """What is known about one line of a fighter's `left_out`. It is ignored if that line goes."""

    what: str = Field(description="The line of left_out.")
    sort: Sort = Sort.UNKNOWN
    severity: Severity = Severity.NOTABLE
    leaves: Leaves = Field(default=Leaves.UNKNOWN, description="The fighter without it.")
    matters_if: list[Circumstance] = optional(
        "It matters only if the fight has one of these.", left_out="always", default=[]
    )
    cause: str | None = Field(
        default=None, description="What a foe must attack with, such as silver."
    )
    points: float | None = Field(default=None, description="Its cost in character points.")
    share: float | None = Field(
        default=None, ge=0, le=1, description="Its share of the fighter's character points."
    )


class ImportReport:
    """Collects the notes and the omissions of one fighter while he is read and converted."""

    def __init__(self, notes: Iterable[Note] = (), omissions: Iterable[Omission] = ()) -> None:
        self.notes = list(notes)
        self.omissions = list(omissions)

    def copy(self) -> "ImportReport":
        return ImportReport(self.notes, self.omissions)

    def misfit(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.MISFIT, key, template, values))

    def estimated(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.ESTIMATE, key, template, values))

    def read(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.READ, key, template, values))

    def converted(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.CONVERTED, key, template, values))

    def assumed(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.ASSUMED, key, template, values))

    def skipped(self, key: str, template: str, /, **values: object) -> None:
        self.notes.append(Note(NoteKind.SKIPPED, key, template, values))

    def pass_over(self, what: str, names: Iterable[str]) -> None:
        """Add one note that lists things of one kind which cannot affect a fight."""
        if distinct := list(dict.fromkeys(filter(None, map(one_line, names)))):
            self.skipped("", "{what} ({names}).", what=what, names=distinct)

    def leave_out(
        self,
        sort: Sort,
        severity: Severity,
        what: str,
        leaves: Leaves = Leaves.WEAKER,
        *,
        matters_if: Iterable[Circumstance] = (),
        cause: str | None = None,
        points: float | None = None,
    ) -> None:
        """Name something that can matter in a fight, and that the rules do not model."""
        if what := one_line(what):
            self.omissions.append(
                Omission(
                    what=what,
                    sort=sort,
                    severity=severity,
                    leaves=leaves,
                    matters_if=list(matters_if),
                    cause=cause and one_line(cause),
                    points=points,
                )
            )


def written_notes(notes: Iterable[Note]) -> dict[str, list[object]]:
    """The `notes` and `alerts` of a scenario's entry. Alerts come first."""
    ordered = sorted(notes, key=lambda note: list(NoteKind).index(note.kind))
    lines = {note.text: note for note in ordered}
    alerts = [
        Alert(kind=note.kind, key=note.key, text=text).written()
        for text, note in lines.items()
        if note.is_alert
    ]
    return {"notes": [*lines], "alerts": [*alerts]}


def written_omissions(
    omissions: Iterable[Omission], points_spent: float | None = None
) -> dict[str, list[object]]:
    """The `left_out` and `omissions` of a scenario's entry, the most severe first."""
    records: dict[str, Omission] = {}
    for omission in sorted(omissions, key=lambda each: list(Severity).index(each.severity)):
        if omission.points and points_spent:
            omission = omission.but(share=min(1, round(abs(omission.points / points_spent), 2)))
        records.setdefault(omission.what, omission)
    written = [each.model_dump(mode="json", exclude_defaults=True) for each in records.values()]
    return {"left_out": [*records], "omissions": [*written]}
