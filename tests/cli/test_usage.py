import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tussle.cli.dispatch import COMMANDS

FULL = Path("/dev/full")
DUEL = """ruleset = "brawling"
[[hero]]
name = "{}"
[[monster]]
name = "Rat"
attack = "d4"
"""


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("odds bar-brawl", "ACTION"),
        ("sim bar-brawl -n many", "--fights"),
        ("sim bar-brawl --jsn", "--json"),
        ("play bar-brawl --dice maybe", "auto"),
        ("--prot 80", "--port"),
    ],
)
def test_a_slip_on_the_command_line_gets_one_line_and_the_way_to_help(run, words, named):
    ran = run(*words.split())
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert named in ran.err
    assert "--help" in ran.err


@pytest.mark.parametrize("words", ["help sim", "sim -h", "sim --help"])
def test_a_command_explains_itself_however_it_is_asked(run, words):
    ran = run(*words.split())
    assert ran.code == 0
    assert "--precision" in ran.out


@pytest.mark.parametrize("command", ["sim", "solve", "advise"])
def test_the_lab_names_the_file_that_has_no_fight_in_it(run, tmp_path, command):
    path = tmp_path / "alone.toml"
    path.write_text('ruleset = "brawling"\n[[hero]]\nname = "Asha"')
    ran = run(command, path)
    assert ran.code == 2
    assert "alone.toml" in ran.err


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("O\u2019Brien", "O'Brien"),
        ("Jean\u2013Luc", "Jean-Luc"),
        ("Ana \U0001f9d9\u200d\u2640\ufe0f", "Ana \U0001f9d9\u200d\u2640\ufe0f"),
    ],
)
def test_a_name_is_read_as_a_keyboard_would_type_it(run, tmp_path, written, read):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL.format(written), encoding="utf-8")
    assert read in run("odds", path, f"attack {written}", "--json").json["outcomes"][0]["fighters"]


@pytest.mark.parametrize(("console", "pipe"), [("ascii", "cp1252"), ("cp1252", "utf-8-sig")])
def test_neither_the_console_nor_a_pipe_need_be_utf_8(tmp_path, console, pipe):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL.format("Zo\u00e9 \u0141"), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "tussle", "play", path, "--dice", "auto"],
        input="attack Zo\u00e9\r\n".encode(pipe),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": console},
        check=True,
    )
    assert "Rat attacks Zo\u00e9 ?".encode(console, "replace") in done.stdout


def printing_to(output, *words):
    command = [sys.executable, "-m", "tussle", *words]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, env=buffered)


@pytest.mark.parametrize("words", [["odds", "bar-brawl", "punch Wes"], ["show", "fist-fight"]])
def test_a_brief_command_has_printed_everything_when_it_exits(run, words):
    done = printing_to(subprocess.PIPE, *words, "--json")
    assert (done.returncode, json.loads(done.stdout)) == (0, run(*words, "--json").json)


def test_a_brief_command_has_complained_when_it_exits():
    done = printing_to(subprocess.PIPE, "odds", "bar-brawl", "punch zed")
    assert done.returncode == 2
    assert "There is no fighter 'zed'" in done.stderr


@pytest.mark.skipif(not FULL.exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("form", [[], ["--json"]])
@pytest.mark.parametrize("words", [["show", "bar-brawl"], ["sim", "bar-brawl", "-n", "2"]])
def test_printing_to_a_full_disk_is_reported(words, form):
    with FULL.open("wb") as full:
        done = printing_to(full, *words, *form)
    assert done.returncode == 2
    assert done.stderr == "tussle: The disk is full, so the output is cut short. Make room.\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows reports a closed pipe in other ways")
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_reader_that_has_gone_gets_no_complaint(form):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert printing_to(pipe, "show", "bar-brawl", *form).stderr == ""


@pytest.mark.parametrize(
    ("line", "cure"),
    [("undo 2", "Type it alone"), ("?", "Try help"), ("dice Ogre", "dice [WHO] ask|auto")],
)
def test_a_slip_at_the_table_is_told_its_cure(run, line, cure):
    ran = run("play", "ogre-and-wolf", "--dice", "auto", "--seed", 1, lines=["attack Asha", line])
    assert cure in ran.out
    assert "Undone" not in ran.out


def test_an_unfinished_fight_given_to_import_is_told_to_be_played_out(run, tmp_path):
    run("play", "ogre-and-wolf", "--save", tmp_path / "road.jsonl")
    assert "Play it to its end" in run("import", tmp_path / "road.jsonl").err


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_no_value_beside_a_flag(run, command):
    shown = run(*command.split(), "--help").out
    assert "--help" in shown
    assert "bool" not in shown.lower()


def test_a_command_that_shows_no_notes_still_names_an_encoding_that_it_guessed(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL.format("Иван"), encoding="cp1251")
    done = printing_to(subprocess.DEVNULL, "actions", path)
    assert done.stderr == (
        f"tussle: {path}: Assumed: the file's encoding is Windows-1251."
        " If names are garbled, save it as UTF-8.\n"
    )
