from typing import Annotated

import typer

from tussle.cli.options import Json, option, print_json
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.rulings import Topic
from tussle.core.spelling import fold
from tussle.report.terminal import show
from tussle.report.text.rules_text import SECTIONS, find, rules_view
from tussle.rulesets import NAMES, ruleset_named


def command(
    topic: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TOPIC",
            help="A rule, a ruleset or words to search for; or switches, presets or tactics.",
        ),
    ] = None,
    ruleset: Annotated[str | None, option("NAME", "Look in this ruleset only.")] = None,
    as_json: Json = False,
) -> None:
    """Look a rule up, with its numbers and where each ruling came from."""
    words = " ".join(topic or ())
    if fold(words) in map(fold, NAMES):
        ruleset, words = words, ""
    rulesets = [ruleset_named(name) for name in ([ruleset] if ruleset else NAMES)]
    if as_json:
        found = find(rulesets, "" if fold(words) in SECTIONS else words)
        topics = [{"ruleset": each.name} | _topic(rule) for each, rule in found]
        print_json({"topics": topics, "rulesets": {each.name: _options(each) for each in rulesets}})
    else:
        show(rules_view(rulesets, words))


def _topic(topic: Topic) -> Data:
    published = topic._asdict() | {"rulings": [ruling._asdict() for ruling in topic.rulings]}
    del published["also"]  # it only serves the search
    return published


def _options(ruleset: AnyRuleset) -> Data:
    return {
        "switches": {
            switch.key: {"summary": switch.summary, "choices": switch.choices}
            for switch in ruleset.switches
        },
        "presets": {name: dict(settings) for name, settings in ruleset.presets.items()},
        "tactics": dict(ruleset.tactics),
    }
