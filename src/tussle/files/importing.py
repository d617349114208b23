"""Turning character files and stat blocks into unchecked scenario entries."""

from collections.abc import Collection, Mapping
from contextlib import nullcontext
from functools import cache
from pathlib import Path, PureWindowsPath

from tussle.close_combat.survivors import CARRIED
from tussle.core.errors import FileError, Place, ScenarioError, at_place
from tussle.core.forms import MAX_FIGHTERS
from tussle.core.notes import Note
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, lookup
from tussle.files.conversion.entry import as_entry
from tussle.files.conversion.fighter import convert
from tussle.files.disk import errors_naming, read_bytes
from tussle.files.kinds import Content, FileKind, sniff
from tussle.files.sheets.character import Character
from tussle.files.sheets.recognise import read_json_sheet, read_xml_sheet
from tussle.files.sheets.stat_blocks.block import read_stat_blocks


def characters_in(content: Content) -> list[Character]:
    """The characters in a file; none, if it is not a character file of any kind."""
    if content.kind is FileKind.JSON:
        return read_json_sheet(content.text)
    if content.kind is FileKind.XML:
        return read_xml_sheet(content.text)
    if content.kind is FileKind.TEXT:
        return [reading.character for reading in read_stat_blocks(content.text)]
    return []


def as_fighters(characters: list[Character], filename: str) -> list[Data]:
    if len(characters) > MAX_FIGHTERS:
        raise FileError(
            f"It holds {len(characters):,} characters, and a fight at most {MAX_FIGHTERS}."
            " Export only those that you need."
        )
    fighters = []
    for character in characters:
        with errors_naming(repr(character.name[:40])) if characters[1:] else nullcontext():
            fighters.append(as_entry(convert(character, PureWindowsPath(filename).name), {}))
    return fighters


class NamedSheets:
    """The sheets that one scenario names, each read once: from its folder, or else its uploads."""

    def __init__(
        self, folder: Path | None, uploads: Mapping[str, bytes], weapons: Collection[str] = ()
    ) -> None:
        self.weapons = weapons  # the folded names of the weapons that the scenario defines
        self.folder = folder
        self.uploads = {fold(PureWindowsPath(name).name): each for name, each in uploads.items()}
        self._read = cache(self._characters)

    def fighter(self, given: Data, place: Place) -> Data:
        """An entry with its `sheet` turned into ordinary fields, which its own fields override."""
        overrides = {fold(key).replace(" ", "_"): value for key, value in given.items()}
        if len(overrides) < len(given):
            raise ScenarioError("A key is given twice, in two spellings. Keep one.", place)
        written = overrides.pop("sheet")
        if not isinstance(written, str) or not written.strip():
            raise ScenarioError('Give the path of a file, like "bruno.gcs".', (*place, "sheet"))
        path = sheet_path(self.folder or Path(), written)
        with at_place((*place, "sheet")):
            characters, notes = self._read(path)
            with errors_naming(path):
                draft = convert(chosen_character(characters, overrides.get("name")), path.name)
                on_sheet = CARRIED.on_sheet(as_entry(draft, {})).model_dump()
                fighter = as_entry(draft, overrides, self.weapons) | {"on_sheet": on_sheet}
        return fighter | {"notes": [*fighter["notes"], *(note.text for note in notes)]}

    def _characters(self, path: Path) -> tuple[list[Character], list[Note]]:
        if self.folder is None and fold(path.name) not in self.uploads:
            raise FileError(
                f"An uploaded file cannot name another file. Drop {path.name[:80]} together with"
                " it, or use `tussle import` to make a scenario that has the fighter in it."
            )
        saved = self.uploads[fold(path.name)] if self.folder is None else read_bytes(path)
        with errors_naming(path):
            content = sniff(saved)
            return characters_in(content), content.notes


def sheet_path(folder: Path, written: str) -> Path:
    return folder / written.strip().replace("\\", "/")


def chosen_character(characters: list[Character], name: object) -> Character:
    """The one character in a file, or the one with this name if the file has several."""
    if not characters:
        raise FileError("This is not a character sheet or a stat block. Name one of those.")
    if len(characters) == 1:
        return characters[0]
    by_name = {character.name: character for character in characters}
    if name is None:
        raise FileError(f"It holds {len(characters)} characters. Say which, with name.")
    return by_name[lookup(str(name), by_name, "character")]
