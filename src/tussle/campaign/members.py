"""One member of a party: the sheet, the changes to it, the condition and the ammunition."""

from dataclasses import dataclass, replace
from typing import Self

from tussle.campaign.figures import digest, only, without_keys
from tussle.campaign.on_sheet import sheet_of
from tussle.core.ruleset import CarriedKeys, Data
from tussle.core.scenario import UNKNOWN, Entry

AWAY = "away"


@dataclass(frozen=True)
class Member:
    """A member's entry, split into parts. The ruleset's `CarriedKeys` say which key goes where."""

    name: str
    roster: str
    sheet: Data  # scores and gear, as the character sheet has them
    figures: Data  # the same, with what the GM changed and what was won or lost in play
    condition: Data
    rounds: Data
    details: Data  # side, tactics, orders, and the notes of the import
    status: str = ""  # empty for a member who goes on; else AWAY, or a fate such as "dead"
    lost_in: str = ""  # the id of the fight that caused that status, if one did

    @classmethod
    def read(cls, keys: CarriedKeys, form: Entry, as_given: Entry | None = None) -> Self:
        """The member that an entry describes, without the entry's place on the map.

        If the ruleset has written the entry afresh, `as_given` is the one that it was made from.
        """
        entry = form.written()
        figures = keys.figures_in(entry)
        sheet = sheet_of(keys, as_given or form, figures)
        condition, rounds = only(entry, keys.condition), only(entry, keys.rounds)
        elsewhere = {"name", "on_sheet", *keys.place, *figures, *condition, *rounds}
        details = without_keys(entry, elsewhere)
        return cls(form.name, form.roster, sheet, figures, condition, rounds, details)

    def written(self, keys: CarriedKeys) -> Data:
        """The member's entry as plain data. Once that is validated, `read` is its inverse."""
        side = only(self.details, {"side"})
        entry = {"name": self.name} | side | self.figures | self.condition | self.rounds
        on_sheet = keys.on_sheet({"name": self.name} | self.sheet)
        return entry | self.details | {"on_sheet": on_sheet.model_dump()}

    def as_in(self, keys: CarriedKeys, entry: Entry) -> Self:
        """The member as a later entry describes him, with the same name and sheet."""
        return replace(self.read(keys, entry), name=self.name, sheet=self.sheet)

    @property
    def is_lost(self) -> bool:
        """Whether the member is dead, or out for good unless the GM brings him back."""
        return self.status not in ("", AWAY)

    @property
    def why_left_out(self) -> str:
        return f"{self.name} is {self.status}, and is left out."

    @property
    def fingerprints(self) -> dict[str, str]:
        """A digest of each figure, by which a later change to it can be noticed."""
        return {key: digest(value) for key, value in self.figures.items()}

    @property
    def changed_keys(self) -> list[str]:
        """The keys for which the member's figures are known to differ from the sheet."""
        return [
            key
            for key in self.figures | self.sheet
            if self.sheet.get(key) not in (UNKNOWN, self.figures.get(key))
        ]
