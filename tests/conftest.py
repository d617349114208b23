import gc
import io
import json
import os
import sys
from dataclasses import dataclass
from itertools import count, filterfalse

import pytest
from xdist.scheduler import LoadFileScheduling

from tests.builds import COMPILED
from tests.shared_inputs import SHARED
from tussle.cli import main
from tussle.lab.fights import practice


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_shared: reads ../shared, and is skipped without it")
    config.addinivalue_line("markers", "needs_pure: patches or watches code that may be compiled")
    config.addinivalue_line("markers", "installed_only: a browser test that the site cannot take")
    config.addinivalue_line("markers", "needs_no_seats: shares the table, but suits the site too")
    # Containers often turn bytecode off. Each server and worker would then compile Tussle afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000, 10, 10)  # the tests make few cycles, so look for them seldom


class ByWhatIsShared(LoadFileScheduling):
    """The conformance files go to one worker, since they share scenes that are slow to make."""

    def _split_scope(self, nodeid):
        folder = "tests/conformance/"
        return folder if nodeid.startswith(folder) else super()._split_scope(nodeid)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    return ByWhatIsShared(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_modifyitems(config, items):
    """On the compiled build, test_pure_build.py runs those that need the other."""
    if COMPILED:
        config.hook.pytest_deselected(items=[*filter(needs_pure, items)])
        items[:] = filterfalse(needs_pure, items)


def needs_pure(item):
    return item.get_closest_marker("needs_pure")


def pytest_collection_finish():
    """All that is imported by now stays, so the garbage collector need not look at it again."""
    gc.freeze()


def pytest_runtest_setup(item):
    if item.get_closest_marker("needs_shared") and not SHARED.is_dir():
        pytest.skip(f"there is no {SHARED}")


def pytest_terminal_summary(terminalreporter):
    skipped = terminalreporter.stats.get("skipped", [])
    unchecked = [report for report in skipped if "needs_shared" in report.keywords]
    if unchecked:
        files = ", ".join(sorted({report.fspath for report in unchecked}))
        terminalreporter.section("real inputs were not checked", yellow=True)
        terminalreporter.line(f"{SHARED} is missing or incomplete. Tests were skipped in: {files}")


@pytest.fixture(scope="session")
def unused_paths(tmp_path_factory):
    """Cheaper than `tmp_path` for the many tests that write nothing."""
    folder = tmp_path_factory.mktemp("data")
    return (folder / f"fights-{number}" for number in count())


@pytest.fixture(autouse=True)
def fights_folder(request, unused_paths, monkeypatch):
    """No test saves a fight among the user's own."""
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path") / "fights"
    else:
        folder = next(unused_paths)
    monkeypatch.setenv("TUSSLE_DATA", str(folder))
    return folder


@pytest.fixture(autouse=True, scope="session")
def most_who_practise():
    """Practice takes a second or so for each new scenario, so tests go without unless they ask."""
    most, practice.MOST_FIGHTERS = practice.MOST_FIGHTERS, 0
    return most


@pytest.fixture
def practised(most_who_practise, monkeypatch):
    """Small fights are practised, as they are for users and in other processes."""
    monkeypatch.setattr(practice, "MOST_FIGHTERS", most_who_practise)


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    @property
    def words(self):
        """Standard output, whatever its line breaks and columns."""
        return " ".join(self.out.split())


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command in this process, with `lines` piped to it."""

    def run(*arguments, lines=()):
        monkeypatch.setenv("COLUMNS", "160")
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code or 0, *capsys.readouterr())

    return run
