"""The examples in the README and the manual run as they are written."""

import doctest
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from tussle.files.scenarios import parse_scenario
from tussle.report import reference
from tussle.rulesets import NAMES, ruleset_named

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    return [each.content for each in tokens if each.type == "fence" and each.info == language]


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("python")
def test_the_python_examples_give_what_they_show(page):
    assert all(block.startswith(">>>") for block in blocks(page, "python"))
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks(page, "python")), {"__name__": "__main__"}, page.name, str(page), 0
    )
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0


@pages_with("console")
def test_the_commands_run(page, run):
    for line in "".join(blocks(page, "console")).replace("\\\n", " ").splitlines():
        if line.startswith("$ tussle "):
            ran = run(*shlex.split(line, comments=True)[2:])
            assert ran.code == 0, f"{line}: {ran.err}"


@pages_with("toml")
def test_the_scenarios_load(page):
    for block in blocks(page, "toml"):
        if block.startswith("ruleset ="):
            assert parse_scenario(block.encode(), page.name, page.parent)


@pages_with("play")
def test_a_game_goes_as_its_transcript_shows(page, run):
    """A block starts with the command; then come prompts, and some of what is printed."""
    for block in blocks(page, "play"):
        command, *shown = block.splitlines()
        prompts = [line.partition(">") for line in shown]
        typed = [line.strip() for who, prompt, line in prompts if prompt and who.isalpha()]
        printed = run(*shlex.split(command)[2:], lines=typed).words
        for line in shown:
            words = " ".join(line.strip(" .─").split())
            assert words in printed
            printed = printed[printed.index(words) + len(words) :]


@pytest.mark.parametrize("page", PAGES, ids=[page.name for page in PAGES])
def test_links_lead_to_files_that_exist(page):
    tokens = MarkdownIt("commonmark").enable("table").parse(page.read_text("utf-8"))
    parts = [part for token in tokens for part in token.children or ()]
    targets = [part.attrGet("href") or part.attrGet("src") or "" for part in parts]
    local = [target.partition("#")[0] for target in targets if ":" not in target]
    assert [target for target in local if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("name", NAMES)
def test_the_rules_reference_is_current(name):
    written = (ROOT / "docs" / "rules" / f"{name}.md").read_text("utf-8")
    cure = "Run: python -m tussle.report.reference docs/rules"
    assert written == reference.page(ruleset_named(name)), cure


@pytest.mark.parametrize("name", NAMES)
def test_every_headed_paragraph_names_an_action(name):
    """Each ruleset's own test_paragraphs.py plays them."""
    topics = ruleset_named(name).topics().values()
    assert [topic.key for topic in topics if topic.paragraphs and not topic.actions] == []
