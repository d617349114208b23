"""A scenario's `[party]` table: what a party remembers, besides the members who go on."""

from pydantic import Field, JsonValue, model_validator

from tussle.core.forms import Form, FormError, Name
from tussle.core.spelling import value_at

PARTY_FORMAT = 2


class FightRecord(Form):
    """A fight that the party has taken in, or that the GM told it to pass over."""

    id: str  # the fight's `identity`
    title: str
    outcome: str  # differs if the fight is undone and played differently
    left_them: str = ""  # the party's `conditions` just after it took the fight in
    absent: list[str] = Field(default_factory=list)
    passed_over: bool = False
    file: str = ""  # the name of its saved file, as a hint for finding it again


class ListedMember(Form):
    """A member in the `[party]` table. Only a dead or absent member has an `entry` there."""

    name: Name
    status: str = ""
    lost_in: str = ""
    roster: str = ""
    entry: dict[str, JsonValue] = Field(default_factory=dict)  # checked when the party is read


class PartyMemory(Form):
    """The `[party]` table. No rule reads it."""

    format: int = 1
    id: str = ""
    last_change: str = ""
    brought_back: bool = False
    fights: list[FightRecord] = Field(default_factory=list)
    members: list[ListedMember] = Field(default_factory=list)
    # Only in a fight: its name, and digests of each member's sheet and figures as he joined.
    name: str = ""
    sheets: dict[str, str] = Field(default_factory=dict)
    figures: dict[str, dict[str, str]] = Field(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _is_not_newer(cls, table: object) -> object:
        if isinstance(version := value_at(table, ["format"]), int) and version > PARTY_FORMAT:
            raise FormError(
                f"The party is in format {version}, from a newer Tussle; this one reads up to"
                f" format {PARTY_FORMAT}. Upgrade Tussle to open it."
            )
        return table
