"""Reading a file of any kind as a checked scenario that needs no other file."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, count
from pathlib import Path, PureWindowsPath

from tussle.core.errors import FileError, Place, ScenarioError, at_place
from tussle.core.forms import FORMAT, MAX_FIGHTERS, UNTITLED
from tussle.core.ruleset import Data
from tussle.core.rulings import respelled
from tussle.core.scenario import Entry, Scenario
from tussle.core.spelling import fold, key_in, value_at
from tussle.files.disk import EXAMPLES, errors_naming, locate, read_bytes
from tussle.files.kinds import Content, FileKind, sniff
from tussle.files.sides import tables_under, unite_sides
from tussle.files.text import tidy_name
from tussle.files.toml import line_of, read_toml
from tussle.rulesets import NAMES, ruleset_named, set_up


def read_scenario(source: str | Path, *, whole: bool = True, data: Path | None = None) -> Scenario:
    """The scenario in a bundled example, a scenario file, a roster or a character sheet."""
    path = locate(source)
    if path.parent == EXAMPLES and path.is_file():  # Tussle's own, so nothing need be guessed
        return checked(read_toml(path.read_text("utf-8")), str(source), whole=whole)
    return parse_scenario(read_bytes(path), str(source), path.parent, whole=whole, data=data)


def parse_scenario(
    content: bytes,
    filename: str,
    folder: Path | None,
    sheets: Mapping[str, bytes] | None = None,
    *,
    whole: bool = True,
    data: Path | None = None,
) -> Scenario:
    """The scenario in a file's content.

    With no `folder` no file is opened, and its sheets must be among `sheets`, by their names.
    Unless it is `whole`, it is checked but not set up, so it may name fighters who join later.
    `data` is the folder that has the GM's remembered powers, if that is not the usual one.
    """
    with errors_naming(filename):
        read = sniff(content)
        written, where = _as_data(read, filename)
    if folder is not None:  # Few commands show a fighter's notes, and an upload's are shown.
        for guess in read.notes:
            warnings.warn(f"{filename}: {guess.text}", UnicodeWarning, stacklevel=1)
    notes = [note.text for note in (*unite_sides(written), *read.notes)]
    filled = written
    try:
        filled = _with_sheets(written, folder, sheets or {})
        scenario = check_scenario(filled, whole=False)
        if filled is not written or read.kind is not FileKind.SCENARIO:
            scenario = _with_remembered_powers(scenario, data)
        if read.kind is not FileKind.SCENARIO:
            scenario = scenario.with_entries(_with_own_sheets(scenario))
        if whole:
            set_up(scenario)
        return scenario.with_notes(notes)
    except ScenarioError as error:
        source = ", ".join(filter(None, [filename, where(error.place)]))
        raise explain(error, filled, source) from None


def _with_own_sheets(scenario: Scenario) -> Iterator[Entry]:
    """Record each entry as its own sheet, so that the GM's later edits can be told from it."""
    keys = ruleset_named(scenario.ruleset).carried
    for entry in scenario.entries:
        yield entry if entry.on_sheet else entry.but(on_sheet=keys.on_sheet(entry.written()))


def _with_remembered_powers(scenario: Scenario, data: Path | None) -> Scenario:
    from tussle.close_combat.scenario.schema import CloseCombatScenario
    from tussle.files.remembered_powers import RememberedPowers

    if isinstance(scenario, CloseCombatScenario):
        return RememberedPowers(data).given_to(scenario)
    return scenario


def _as_data(read: Content, filename: str) -> tuple[Data, Callable[[Place], str]]:
    """A file as plain data, and a function that names the line or cell of a place in it."""
    text = read.text
    if read.kind is FileKind.SCENARIO:
        return read_toml(text), partial(line_of, text)

    # Imported here, so that a plain scenario does not wait for the importers to load.
    from tussle.files import importing, rosters

    title = tidy_name(PureWindowsPath(filename).stem) or UNTITLED
    if roster := rosters.roster_in(read):
        return {"name": title} | roster.data, roster.where
    if fighters := importing.as_fighters(importing.characters_in(read), filename):
        title = fighters[0]["name"] if len(fighters) == 1 else title
        names = _told_apart(each["name"] for each in fighters)
        named = [each | {"name": next(names)} for each in fighters]
        return {"ruleset": "close-combat", "name": title, "fighter": named}, lambda place: ""
    if filename.lower().endswith(".toml") or re.search(r"(?m)^\w+ ?=", text):
        return read_toml(text), partial(line_of, text)
    raise FileError(
        "This is not a file that Tussle knows. A scenario starts with ruleset = ..., a roster has"
        " a row of headings with name among them, and a stat block gives ST, DX, IQ and HT."
    )


def _with_sheets(data: Data, folder: Path | None, uploads: Mapping[str, bytes]) -> Data:
    """The scenario with each fighter's `sheet` read into it."""
    key = key_in(data, "fighter")
    entries = data.get(key)
    if not isinstance(entries, list):
        return data
    positions = [at for at, entry in enumerate(entries) if value_at(entry, ["sheet"]) is not None]
    if not positions:
        return data
    if len(entries) > MAX_FIGHTERS:
        message = f"A fight holds at most {MAX_FIGHTERS} fighters. Leave some out."
        raise ScenarioError(message, (key, MAX_FIGHTERS))

    from tussle.files.importing import NamedSheets

    weapons = {fold(str(value_at(each, ["name"]))) for each in tables_under(data, "weapon")}
    sheets = NamedSheets(folder, uploads, weapons)
    read = {at: sheets.fighter(entries[at], (key, at)) for at in positions}
    return data | {key: [read.get(at, entry) for at, entry in enumerate(entries)]}


def gather(scenarios: Sequence[Scenario]) -> Scenario:
    """One scenario with the fighters of all. For any other key, the first to give it wins."""
    rulesets = sorted({scenario.ruleset for scenario in scenarios})
    if len(rulesets) != 1:
        raise FileError(f"The files are for {' and '.join(rulesets)}. Give files of one ruleset.")
    keys: Data = {}
    for scenario in scenarios:
        for key, value in scenario.given.items():
            if isinstance(value, list):
                known = keys.get(key, [])
                # Two sheets may each bring a copy of one remembered power.
                keys[key] = known + [each for each in value if key != "power" or each not in known]
            else:
                keys.setdefault(key, value)
    whole = checked(keys, whole=False)
    names = _told_apart(entry.name for entry in whole.entries)
    return playable(whole.with_entries(entry.but(name=next(names)) for entry in whole.entries))


def _told_apart(names: Iterable[str]) -> Iterator[str]:
    """The names, with a second Goblin renamed Goblin (2)."""
    taken: set[str] = set()
    for given in names:
        choices = chain([given], (f"{given[:72]} ({n})" for n in count(2)))
        name = next(name for name in choices if fold(name) not in taken)
        taken.add(fold(name))
        yield name


def check_scenario(data: Data, *, whole: bool = True) -> Scenario:
    """Validate plain data as a scenario, which must also set up if it is `whole`."""
    version = value_at(data, ["format"])
    if isinstance(version, int) and version > FORMAT:
        message = f"Format {version} comes from a newer Tussle; this one reads {FORMAT}. Upgrade."
        raise ScenarioError(message, ("format",))
    name = value_at(data, ["ruleset"])
    if name is None:
        lines = " or ".join(f'ruleset = "{each}"' for each in NAMES)
        raise ScenarioError(f"'ruleset' is missing. Put {lines} on the first line.")
    with at_place(("ruleset",)):
        ruleset = ruleset_named(str(name))
    scenario = ruleset.schema.read(data | {key_in(data, "ruleset"): ruleset.name})
    if rulings := respelled(ruleset.switches, ruleset.presets, scenario.rulings):
        scenario = scenario.but(rulings=rulings)
    if whole:
        ruleset.set_up(scenario)
    return scenario


def checked(data: Data, source: str = "", *, whole: bool = True) -> Scenario:
    """`check_scenario`, with the place of any error named in its message."""
    try:
        return check_scenario(data, whole=whole)
    except ScenarioError as error:
        raise explain(error, data, source) from None


def playable(scenario: Scenario, source: str = "") -> Scenario:
    """Check that an edited scenario sets up, and return it. An error names its place."""
    try:
        set_up(scenario)
    except ScenarioError as error:
        raise explain(error, scenario.written(), source) from None
    return scenario


def explain(error: ScenarioError, data: Data, source: str = "") -> ScenarioError:
    """The same error, with a message that starts with the file, the fighter and the key."""
    return error.restating(error, ", ".join(filter(None, [source, _spell(error.place, data)])))


def _spell(place: Place, data: object) -> str:
    """A place in words, such as: fighter 'Bruno', skills.judo."""
    words = ""
    for step in place:
        if isinstance(step, str):
            data = value_at(data, [step])
            words += f"{step[:40]}."
        else:
            data = data[step] if isinstance(data, list) and step < len(data) else None
            name = value_at(data, ["name"])
            label = repr(name.strip()[:40]) if isinstance(name, str) else step + 1
            words = f"{words.rstrip('., ')} {label}, "
    return words.rstrip("., ")
