"""The rules reference. What it says of each trait comes from the table that the rules read."""

import tomllib
from functools import cache
from pathlib import Path
from typing import cast

from tussle.close_combat.engine.state.traits import KINDS_OF_ROLL, TRAITS, Trait
from tussle.core.rulings import Origin, Ruling, Topic, topics_from


@cache
def all_topics() -> dict[str, Topic]:
    """Every topic. Each file gives its name to a group: those in `01-basics.toml` are Basics."""
    topics: dict[str, Topic] = {}
    for file in sorted(Path(__file__).with_name("reference").glob("*.toml")):
        group = file.stem.partition("-")[2].replace("-", " ").capitalize()
        topics |= topics_from(tomllib.loads(file.read_text(encoding="utf-8")), group)
    traits = topics["traits"]
    topics["traits"] = traits._replace(
        numbers=tuple((f"A row on {kind}", rolls) for kind, rolls in KINDS_OF_ROLL.items()),
        rulings=(*map(_ruling, TRAITS.values()), *traits.rulings),
    )
    return _with_departures(topics)


def _with_departures(topics: dict[str, Topic]) -> dict[str, Topic]:
    """Mark each ruling that contradicts the text, and list them all in one topic."""
    departures = tuple(
        ruling._replace(text=f"{topic.title}. {ruling.text}")
        for topic in topics.values()
        for ruling in topic.rulings
        if ruling.departs
    )
    marked = {
        key: topic._replace(rulings=tuple(map(_marked, topic.rulings)))
        for key, topic in topics.items()
    }
    return marked | {"departures": topics["departures"]._replace(rulings=departures)}


def _marked(ruling: Ruling) -> Ruling:
    mark = " This departs from the letter of the text." if ruling.departs else ""
    return ruling._replace(text=ruling.text + mark)


def _ruling(trait: Trait) -> Ruling:
    each = " a level" if trait.levelled else ""
    rows = [f"{amount:+d}{each} to {KINDS_OF_ROLL[kind]}." for kind, amount in trait.rows.items()]
    return Ruling(
        " ".join([f"{trait.title}:", *rows, trait.effect]).strip(), cast(Origin, trait.origin)
    )
