"""How the members of a party stand, in a few words each."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from tussle.campaign.figures import changes_by_key
from tussle.campaign.members import AWAY, Member
from tussle.campaign.parties import Party


@dataclass(frozen=True)
class Standing:
    """One member's state. `status` is empty if he goes on, and `changes` differ from his sheet."""

    name: str
    condition: str
    hurt: bool
    status: str = ""
    changes: list[str] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return f"away; {self.condition}" if self.status == AWAY else self.condition


def standings(party: Party, members: Iterable[Member]) -> list[Standing]:
    return [
        Standing(
            member.name,
            _fate_of(party, member) if member.is_lost else condition_of(party, member),
            not member.is_lost and _is_hurt(party, member),
            member.status,
            _changes(party, member),
        )
        for member in members
    ]


def condition_of(party: Party, member: Member) -> str:
    ruleset = party.ruleset
    scene = ruleset.set_up(party.alone([member]))
    card, board = ruleset.card(scene, 0), ruleset.board(scene)
    postures = {token.posture for token in board.tokens} if board else set()
    gauges = [f"{gauge.label} {gauge.value} of {gauge.most}" for gauge in card.gauges]
    conditions = [each for each in card.conditions if each not in postures]
    return ", ".join([*gauges, *conditions]) or "unhurt"


def _is_hurt(party: Party, member: Member) -> bool:
    """Whether his condition shows on his card. The count of healings cast on him does not."""
    if not any(member.condition.values()):
        return False
    return condition_of(party, member) != condition_of(party, replace(member, condition={}))


def _fate_of(party: Party, member: Member) -> str:
    fight = party.record_of(member.lost_in)
    return f"{member.status}, since {fight.title}" if fight else member.status


def _changes(party: Party, member: Member) -> list[str]:
    usual = party.usual_figures(member) if member.changed_keys else {}
    changes = changes_by_key(usual | member.sheet, usual | member.figures)
    return [f"{key}: {changes[key]}" for key in member.changed_keys if key in changes]
