"""Giving members newer sheets, and showing beforehand what will change.

Only what differs between the old sheet and the new is changed. So the GM's changes stay, and so do
a member's condition, rounds, and the gear that was won or lost in play.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import starmap
from typing import Any, NamedTuple

from tussle.campaign.figures import changes_by_key, merged, name_of, only, unknown_in, without_keys
from tussle.campaign.members import Member
from tussle.campaign.parties import Party, members_of, same_ruleset
from tussle.core.errors import TussleError
from tussle.core.ruleset import CarriedKeys, Data
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold, lookup
from tussle.files.scenarios import playable

WEAPONS = "weapons"  # wielded and carried weapons are kept or taken together


@dataclass(frozen=True)
class Difference:
    """One key of a member's figures, and how it would change."""

    key: str
    words: str


@dataclass(frozen=True)
class Preview:
    """What a newer sheet does to one member. `sheet` is the character's name on that sheet.

    `changes` will be made, unless the GM keeps their keys. `withheld` are where the member will
    still differ from the sheet, unless the GM takes their keys.
    """

    member: str
    sheet: str
    changes: list[Difference]
    withheld: list[Difference]


class RenewedParty(NamedTuple):
    party: Party
    previews: list[Preview]


def renew(
    party: Party,
    newer: Scenario,
    member: str | None = None,
    keep: Mapping[str, Collection[str]] | None = None,
    take: Mapping[str, Collection[str]] | None = None,
) -> RenewedParty:
    """The party with the sheets in `newer`. If that has one sheet, `member` can say whose it is.

    For a member's name, `keep` lists the keys that stay as they are, and `take` those that are
    to be exactly as on the sheet.
    """
    same_ruleset(party, newer, "that file")
    party = party.with_definitions(newer)
    renewed, previews = [], []
    for old, sheet in _matched(party, newer, member):
        new = with_sheet(party, old, sheet)
        preview = _preview(party, old, new, sheet)
        kept, taken = ((each or {}).get(old.name, ()) for each in (keep, take))
        known = {each.key for each in (*preview.changes, *preview.withheld)}
        if kept or taken:
            kept, taken = ([lookup(key, known, "change to") for key in ks] for ks in (kept, taken))
            new = with_sheet(party, old, sheet, keep=kept, take=taken)
            preview = _preview(party, old, new, sheet)
        renewed.append(new)
        previews.append(preview)
    change = f"A newer sheet for {', '.join(each.name for each in renewed)}"
    return RenewedParty(party.with_members(renewed).after(change), previews)


def with_sheet(
    party: Party,
    member: Member,
    newer: Member,
    *,
    keep: Collection[str] = (),
    take: Collection[str] = (),
    with_edits: bool = True,
) -> Member:
    """The member with the sheet of `newer`. `with_edits` also takes the GM's edits to `newer`."""
    keys, own = party.ruleset.carried, member.figures
    offered = newer.figures if with_edits else _known_sheet(newer)
    old = _old_sheet(keys, member, offered)
    figures = merged(old, own, offered)
    # Where the newer file itself departs from its sheet, that is the GM's latest word.
    figures = merged(_known_sheet(newer), offered, figures) | _weapons(keys, old, own, offered)
    for source, chosen in ((own, keep), (offered, take)):
        wanted = {*chosen, *(keys.weapons if WEAPONS in chosen else ())}
        figures = without_keys(figures, wanted) | only(source, wanted)
    figures = {key: value for key, value in figures.items() if value != [] or key in offered}
    remarks = {"notes", *keys.remarks}
    details = without_keys(member.details, remarks) | only(newer.details, remarks)
    sheet = _known_sheet(newer) if with_edits else newer.sheet
    member = replace(member, sheet=sheet, figures=figures, details=details)
    playable(party.alone([replace(member, condition={}, rounds={})]), "With the newer sheet")
    entry = party.ruleset.refitted(party.shared, party.entry(member)).written()
    return replace(member, condition=only(entry, keys.condition), rounds=only(entry, keys.rounds))


def _matched(party: Party, newer: Scenario, member: str | None) -> list[tuple[Member, Member]]:
    """Each member who has a sheet in the scenario, and that sheet."""
    found = members_of(newer, party.ruleset.set_up(newer))
    sheets = {fold(each.name): each for each in found}
    wanted = party.members if member is None else [party.called(member)]
    if member is not None and len(found) == 1:
        sheets = {fold(member): found[0]}
    pairs = [(each, sheets[fold(each.name)]) for each in wanted if fold(each.name) in sheets]
    if not pairs:
        raise TussleError(
            f"That file has {', '.join(each.name for each in found[:6])}, but not"
            f" {' or '.join(each.name for each in wanted)}. Say whose sheet it is, or give a file"
            " that has one of the party in it."
        )
    for old, sheet in pairs:
        if old.roster != sheet.roster:
            raise TussleError(
                f"{old.name} is a {old.roster}, and that file has a {sheet.roster}. Give the sheet"
                f" of a {old.roster}."
            )
    return pairs


def _known_sheet(member: Member) -> Data:
    """The member's sheet, with each unknown figure taken to be the member's present one."""
    unknown = unknown_in(member.sheet)
    return without_keys(member.sheet, unknown) | only(member.figures, unknown)


def _old_sheet(keys: CarriedKeys, member: Member, new: Data) -> Data:
    """The member's sheet, with unknown figures filled in so that the new sheet takes none away."""
    unknown = unknown_in(member.sheet)
    old = without_keys(member.sheet, unknown) | only(new, set(unknown) - set(keys.weapons))
    if set(unknown) & set(keys.weapons):
        on_new = {name_of(each): each for each in _all_weapons(keys, new)}
        shared = [
            only(each, twin) if isinstance(each, dict) and isinstance(twin, dict) else each
            for each in _all_weapons(keys, member.figures)
            if (twin := on_new.get(name_of(each))) is not None
        ]
        once_each = list({name_of(each): each for each in shared}.values())
        old = without_keys(old, keys.weapons) | {keys.weapons[-1]: once_each}
    return old


def _weapons(keys: CarriedKeys, old: Data, own: Data, new: Data) -> Data:
    """Merge the weapons as one list. The new sheet says which are in hand, unless play has."""
    if not keys.weapons or only(own, keys.weapons) == only(old, keys.weapons):
        return {key: new.get(key, []) for key in keys.weapons}
    in_hand, stowed = keys.weapons
    left = [*merged(*(_all_weapons(keys, each) for each in (old, own, new)))]
    was, holds, now = ([*map(name_of, each.get(in_hand, ()))] for each in (old, own, new))
    held = []
    for name in now if holds == was else holds:
        if (weapon := next((each for each in left if name_of(each) == name), None)) is not None:
            left.remove(weapon)
            held.append(weapon)
    return {in_hand: held, stowed: left}


def _all_weapons(keys: CarriedKeys, figures: Data) -> list[Any]:
    return [weapon for key in keys.weapons for weapon in figures.get(key, ())]


def _preview(party: Party, old: Member, new: Member, sheet: Member) -> Preview:
    keys, usual = party.ruleset.carried, party.usual_figures(new)
    before, after, printed = (usual | each.figures for each in (old, new, sheet))
    changes = [*_differences(keys, before, after)]
    changes += _differences(keys, old.condition | old.rounds, new.condition | new.rounds)
    return Preview(old.name, sheet.name, changes, [*_differences(keys, after, printed)])


def _differences(keys: CarriedKeys, before: Data, after: Data) -> Iterator[Difference]:
    changes = changes_by_key(before, after)
    yield from starmap(Difference, without_keys(changes, keys.weapons).items())
    if weapons := only(changes, keys.weapons):
        yield Difference(WEAPONS, "; ".join(f"{key} {words}" for key, words in weapons.items()))
