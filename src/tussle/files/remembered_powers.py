"""The effects that the GM has given to powers, kept in the data folder for every import."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.close_combat.scenario.powers.undescribed import is_for_a_fight, undescribed
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm
from tussle.core.errors import FileError, ScenarioError
from tussle.core.forms import Form
from tussle.core.notes import ImportReport
from tussle.core.ruleset import Data
from tussle.core.spelling import fold, key_in
from tussle.files.disk import data_folder, errors_naming, read_bytes
from tussle.files.kinds import Content, FileKind, sniff
from tussle.files.toml import line_of, read_toml, to_toml
from tussle.files.writing import make_folder, write_text

FILENAME = "powers.toml"


class _PowersFile(Form):
    power: list[PowerForm] = Field([], max_length=1000)


class RememberedPowers:
    """The `[[power]]` tables of powers.toml. The file is read only when they are needed."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILENAME

    def tables(self) -> dict[str, PowerForm]:
        """The remembered powers, by their folded names."""
        return _tables_in(self._read().text, self.path)

    def remember(self, power: PowerForm) -> None:
        """Keep a table in place of any of its name. The rest of the file stays as it was typed."""
        import tomlkit

        text = self._read().text
        names = [*_tables_in(text, self.path)]
        if fold(power.name) in names:
            document = tomlkit.parse(text)
            del document[key_in(document, "power")][names.index(fold(power.name))]
            text = document.as_string()
        text = f"{text.rstrip()}\n\n{to_toml({'power': [power.written()]})}".lstrip()
        _tables_in(text, self.path)  # Nothing is written that could not be read again.
        make_folder(self.path.parent)
        write_text(self.path, text, replace=True)

    def add_from(self, content: bytes) -> tuple[list[str], list[str]]:
        """Remember the powers of another such file. One that is already here stays as it is.

        Gives the names of those that were added, and of those that the other file has differently.
        """
        source, text = f"The other {FILENAME}", self._read().text
        here, other_text = _tables_in(text, self.path), _sniffed(content, source).text
        others = _tables_in(other_text, source)
        added = [table for name, table in others.items() if name not in here]
        if not text:  # so that its comments come too
            write_text(self.path, other_text, replace=True)
        else:
            for table in added:
                self.remember(table)
        pairs = ((here[name], table) for name, table in others.items() if name in here)
        differing = [other.name for own, other in pairs if own.written() != other.written()]
        return [each.name for each in added], differing

    def given_to(self, scenario: CloseCombatScenario) -> CloseCombatScenario:
        """The scenario with a copy of the remembered table for each power that came from a sheet.

        Its own tables win. Each fighter from a sheet gets a note of the powers that still lack one.
        """
        names = {fold(each.name) for entry in scenario.fighter for each in _from_sheet(entry)}
        if not names:
            return scenario
        names -= {fold(each.name) for each in scenario.power}
        read = self._read()
        tables = _tables_in(read.text, self.path)
        if copies := [table for name, table in tables.items() if name in names]:
            scenario = scenario.but(power=[*scenario.power, *copies])
        scenario = scenario.with_notes([f"{each.text} ({FILENAME})" for each in read.notes])
        for entry, powers in list(undescribed(scenario)):
            notes = _notes_on([each for each in powers if each.from_sheet])
            scenario = scenario.replacing(entry, entry.but(notes=[*entry.notes, *notes]))
        return scenario

    def folded_into(self, entry: Data) -> Data:
        """For a fighter who joins a fight under way: put what is remembered into his own powers."""
        if not isinstance(powers := entry.get("powers"), list):
            return entry
        tables = {name: table.written() for name, table in self.tables().items()}
        known = [
            each | tables.get(fold(str(each.get("name"))), {})
            if isinstance(each, dict) and each.get("from_sheet")
            else each
            for each in powers
        ]
        return entry | {"powers": known}

    def _read(self) -> Content:
        return _sniffed(read_bytes(self.path) if self.path.is_file() else b"", self.path)


def _sniffed(content: bytes, source: Path | str) -> Content:
    with errors_naming(source):
        return sniff(content) if content.strip() else Content(FileKind.TEXT, content)


def _tables_in(text: str, source: Path | str) -> dict[str, PowerForm]:
    tables: dict[str, PowerForm] = {}
    with errors_naming(source):
        written = read_toml(text)
    try:
        for at, table in enumerate(_PowersFile.read(written).power):
            if tables.setdefault(fold(table.name), table) is not table:
                raise ScenarioError(f"{table.name!r} is given twice. Keep one.", ("power", at))
    except ScenarioError as error:
        raise FileError.restating(error, f"{source}, {line_of(text, error.place)}") from None
    return tables


def _from_sheet(entry: FighterForm) -> Iterator[PowerForm]:
    return (each for each in entry.powers if isinstance(each, PowerForm) and each.from_sheet)


def _notes_on(powers: list[PowerForm]) -> list[str]:
    report = ImportReport()
    report.pass_over(
        "the effects of these powers, until they are given in the builder or in a [[power]] table",
        (each.name for each in powers if is_for_a_fight(each)),
    )
    report.pass_over(
        "the effects of spells that seem not to bear on a fight",
        (each.name for each in powers if not is_for_a_fight(each)),
    )
    return [note.text for note in report.notes]
