"""Where in a file each fighter's figures came from."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tussle.core.ruleset import Data
from tussle.core.scenario import Scenario
from tussle.core.spelling import fold, key_in, value_at
from tussle.files.conversion.fighter import convert
from tussle.files.disk import locate, read_bytes
from tussle.files.importing import characters_in, chosen_character, sheet_path
from tussle.files.kinds import sniff
from tussle.files.rosters import roster_in
from tussle.files.sheets.character import Character
from tussle.files.sheets.origins import Origin, Origins, SheetFigure
from tussle.files.toml import lines_of, read_toml

_NOT_FIGURES = ("notes", "alerts", "left out", "omissions", "sheet", "on sheet")
_LONGEST = 200  # characters of a value that are quoted


def origins_in(source: str | Path, scenario: Scenario) -> dict[str, Origins]:
    """The origins of each entry's figures, by its name. `scenario` was read from `source`."""
    path = locate(source)
    names = [entry.name for entry in scenario.entries]
    return dict(zip(names, _origins(path, scenario), strict=True))


def _origins(path: Path, scenario: Scenario) -> Iterator[Origins]:
    read = sniff(read_bytes(path))
    roster = roster_in(read)
    if roster is None and (characters := characters_in(read)):
        yield from (_of_character(each, path) for each in characters)
        return
    data = roster.data if roster else read_toml(read.text)
    lines = {} if roster else lines_of(read.text)
    for key in dict.fromkeys(each.roster for each in scenario.entries):
        for position, entry in enumerate(data[key_in(data, key)]):
            typed = {
                SheetFigure(fold(name).replace(" ", "_")): Origin(
                    text=str(value)[:_LONGEST], line=lines.get((key, position, fold(name)))
                )
                for name, value in entry.items()
                if fold(name) not in _NOT_FIGURES
            }
            own = roster.origins[key, position] if roster else typed
            yield _of_sheet(entry, path.parent) | _in_file(own, path)


def _of_sheet(entry: Data, folder: Path) -> Origins:
    """The origins that an entry takes from the sheet that it names, if it names one."""
    if (sheet := value_at(entry, ["sheet"])) is None:
        return {}
    path = sheet_path(folder, str(sheet))
    characters = characters_in(sniff(read_bytes(path)))
    return _of_character(chosen_character(characters, value_at(entry, ["name"])), path)


def _of_character(character: Character, path: Path) -> Origins:
    convert(character, path.name)  # which adds the origins of the figures that it guesses
    return _in_file(character.origins, path)


def _in_file(origins: Origins, path: Path) -> Origins:
    return {figure: replace(origin, file=path.name) for figure, origin in origins.items()}
