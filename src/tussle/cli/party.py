"""tussle party: look at a saved party, and keep it up to date."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from tussle.campaign.newer_sheets import Preview, renew
from tussle.campaign.parties import Party
from tussle.campaign.party_file import PartyFile, copies_in
from tussle.campaign.rest import read_rest
from tussle.campaign.standing import standings
from tussle.campaign.taking_in import FinishedFight, side_of
from tussle.campaign.tending import Tending
from tussle.cli import carrying_on as after
from tussle.cli.options import DataFolder, DiceMode, option, table_from
from tussle.core.errors import FileError, TussleError
from tussle.core.spelling import fold
from tussle.files.disk import data_folder, errors_naming
from tussle.files.scenarios import read_scenario
from tussle.report.terminal import say

_SHEET, _VERSIONS = "A newer sheet", "Earlier versions"


def command(
    party: Annotated[
        str, typer.Argument(metavar="PARTY", help="A party's file, or the name of a saved party.")
    ],
    take_in: Annotated[str | None, option("FIGHT", "Take in a finished fight.")] = None,
    away: Annotated[str | None, option("NAME", "Leave a member out for a time.")] = None,
    back: Annotated[str | None, option("NAME", "Bring back a member who is away or dead.")] = None,
    yes: Annotated[
        bool, typer.Option("--yes", help="Agree to a newer sheet's changes, or to a warning.")
    ] = False,
    data: DataFolder = None,
    sheet: Annotated[
        str | None,
        option(
            "FILE", "Show what this sheet, or a scenario of several, would change.", panel=_SHEET
        ),
    ] = None,
    member: Annotated[str | None, option("NAME", "Whose sheet it is.", panel=_SHEET)] = None,
    keep: Annotated[
        list[str] | None,
        option("KEY", "Keep the member's figure; repeat it for more.", panel=_SHEET),
    ] = None,
    take: Annotated[
        list[str] | None,
        option("KEY", "Take the sheet's figure; repeat it for more.", panel=_SHEET),
    ] = None,
    versions: Annotated[
        bool, typer.Option("--versions", help="List earlier versions.", rich_help_panel=_VERSIONS)
    ] = False,
    restore: Annotated[int | None, option("N", "Bring back number N.", panel=_VERSIONS)] = None,
    side: after.Side = None,
    first_aid: after.FirstAid = False,
    rest: after.Rest = None,
    dice: after.Dice = DiceMode.AUTO,
    seed: after.Seed = None,
) -> None:
    """Show a party, take in a fight, rest, apply a newer sheet, or bring back a version."""
    asked = [take_in or rest, away, back, sheet, versions or None, restore]
    if len(asked) - asked.count(None) > 1:
        raise TussleError("Those options each do a different thing. Give one at a time.")
    if (member or keep or take) and not sheet:
        raise TussleError("--member, --keep and --take are about a newer sheet. Add --sheet FILE.")
    if (first_aid or side) and not take_in:
        raise TussleError("--first-aid and --side are about a fight. Add --take-in FIGHT.")
    file = _find(party, (data or data_folder()) / "parties")
    if versions:
        return say(*_versions(file))
    if restore is not None:
        _restore(file, restore)
    elif notice := file.path.exists() and file.notice():
        say(notice)
    seen = file.read()
    changed, tending = seen.party, None
    if take_in or rest is not None:
        source = _finished(take_in, changed, side, yes=yes) if take_in else changed
        tending = Tending(source, first_aid, read_rest(rest), seed)
        after.make_the_rolls(tending, typed=dice is DiceMode.ASK)
        fight = tending.fight
        changed = fight.take_into(changed, tending.scene).party if fight else tending.so_far()
    elif sheet:
        changed = _renewed(changed, sheet, member, keep or [], take or [])
        if not yes:
            return say("Nothing has been changed. Add --yes to make these changes.")
    elif away:
        changed = changed.sending_away(away)
    elif back:
        changed = changed.bringing_back(back)
    if changed != seen.party:
        file.save(changed, seen)
    if tending:
        after.kept_rolls(tending).forget()
    return say(*_described(changed), *([f"Saved {file.path}."] if changed != seen.party else []))


def _find(word: str, folder: Path) -> PartyFile:
    """The party that a path or a name means. A removed one is found by its earlier versions."""
    path = Path(word)
    if path.exists() or (path.suffix == ".toml" and path.stem in copies_in(path.parent)):
        return PartyFile(path)
    called = []
    for each in sorted(folder.glob("*.toml")):
        with suppress(TussleError):
            if fold(word) in (fold(each.stem), fold(PartyFile(each).read().party.name)):
                called.append(each)
    if len(called) > 1:
        files = " and ".join(map(str, called))
        raise FileError(f"Several parties are called {word!r}: {files}. Name one of the files.")
    if not called and word not in copies_in(folder) and not (folder / f"{word}.toml").is_file():
        raise FileError(f"There is no file {word[:200]!r}, and no such party in {folder}.")
    return PartyFile(called[0] if called else folder / f"{word}.toml")


def _finished(file: str, party: Party, side: str | None, *, yes: bool) -> FinishedFight:
    """Read a finished fight. If taking it in gives warnings, the GM must pass --yes."""
    table = table_from(file)
    with errors_naming(file):
        fight = FinishedFight.of(table, side_of(party, table.scene, side))
        warnings = fight.take_into(party, table.scene).warnings
        if warnings and not yes:
            raise TussleError(f"{' '.join(warnings)} Add --yes to take it in all the same.")
    say(*warnings)
    return fight


def _renewed(
    party: Party, file: str, member: str | None, keep: list[str], take: list[str]
) -> Party:
    newer = read_scenario(file)
    renewed, previews = renew(party, newer, member)
    if keep or take:
        if len(previews) > 1:
            raise TussleError("--keep and --take are about one member. Name one with --member.")
        name = previews[0].member
        renewed, previews = renew(party, newer, member, {name: keep}, {name: take})
    for preview in previews:
        say(*_previewed(preview))
    return renewed


def _previewed(preview: Preview) -> Iterator[str]:
    named = "" if preview.sheet == preview.member else f", from the sheet of {preview.sheet}"
    yield f"{preview.member}{named}:"
    yield from [f"  {each.key}: {each.words}" for each in preview.changes] or ["  No changes."]
    if preview.withheld:
        yield "  Not taken from the sheet, unless you add --take KEY:"
        yield from (f"    {each.key}: {each.words}" for each in preview.withheld)


def _versions(file: PartyFile) -> Iterator[str]:
    versions = list(file.versions())
    for number, version in enumerate(versions, 1):
        yield f"{number}. {version.saved:%Y-%m-%d %H:%M}  {version.party.last_change}"
        for each in standings(version.party, version.party.members):
            yield f"     {each.name}: {each.summary}"
    yield "Bring one back with --restore N." if versions else "There are no earlier versions."


def _restore(file: PartyFile, number: int) -> None:
    versions = list(file.versions())
    if not 1 <= number <= len(versions):
        raise TussleError(f"There is no earlier version {number}. List them with --versions.")
    file.bring_back(versions[number - 1].id)
    say(f"Version {number} is back. What it replaced is now among the earlier versions.")


def _described(party: Party) -> Iterator[str]:
    yield party.name
    for each in standings(party, party.members):
        yield f"  {each.name}: {each.summary}"
        yield from (f"      changed from the sheet: {change}" for change in each.changes)
    if taken := [record.title for record in party.fights if not record.passed_over]:
        yield f"Fights taken in: {'; '.join(taken)}."
