"""A ruleset's rules, as `tussle rules` gives them."""

from collections.abc import Iterable, Iterator

from scripts.references.markdown import document, generated_from, markdown_table
from tussle.core.ruleset import AnyRuleset
from tussle.core.rulings import Topic, by_heading
from tussle.report.reference import ORIGINS, alternatives, presets, setting


def page(ruleset: AnyRuleset) -> str:
    return document(_blocks(ruleset))


def _blocks(ruleset: AnyRuleset) -> Iterator[str]:
    topics = ruleset.topics().values()
    yield f"# {ruleset.title}: the rules"
    yield (
        f"The ruleset `{ruleset.name}`, as `tussle rules TOPIC` gives it. "
        + generated_from("the ruleset's topics")
    )
    for group, members in by_heading(ruleset.topics()).items():
        yield f"**{group or 'Topics'}:** {' · '.join(map(_link, members))}."
    yield "A ruling says how Tussle plays a point, and names its origin."
    origins = {ruling.origin for topic in topics for ruling in topic.rulings}
    yield markdown_table(
        ("Origin", "Meaning"), [row for row in ORIGINS.items() if row[0] in origins]
    )
    yield "## From the text to the table"
    yield markdown_table(
        ("Paragraphs of the text", "Topic"),
        [("; ".join(topic.paragraphs), _link(topic)) for topic in topics if topic.paragraphs],
    )
    yield "## Switches"
    yield "Set one under `[rulings]` in a scenario, or with `--ruling KEY=VALUE`."
    yield markdown_table(
        ("Switch", "Default", "Or", "Decides"),
        [
            (f"`{switch.key}`", setting(switch.default), alternatives(switch), switch.summary)
            for switch in ruleset.switches
        ],
    )
    if ruleset.presets:
        yield markdown_table(
            ("Preset", "Sets"), [(f"`{key}`", to) for key, to in presets(ruleset).items()]
        )
    yield "## Tactics"
    yield markdown_table(
        ("Tactics", "Fights"), [(f"`{key}`", how) for key, how in ruleset.tactics.items()]
    )
    for group, members in by_heading(ruleset.topics()).items():
        yield f"## {group or 'Topics'}"
        for topic in members:
            yield from _topic(topic)
            if topic.key == "departures":
                yield _departures(topics)
            elif topic.rulings:
                yield _rulings(topic)


def _topic(topic: Topic) -> Iterator[str]:
    yield f'<a id="{topic.key}"></a>'
    yield f"### {topic.title}"
    actions = f" Actions: {_code(topic.actions)}." if topic.actions else ""
    yield f"Topic `{topic.key}`.{actions}"
    yield topic.text
    if topic.numbers:
        yield markdown_table(("What", "Number"), topic.numbers)


def _rulings(topic: Topic) -> str:
    return markdown_table(
        ("Ruling", "Origin"),
        [
            (each.text + (f" Switch: `{each.switch}`." if each.switch else ""), each.origin)
            for each in topic.rulings
        ],
    )


def _departures(topics: Iterable[Topic]) -> str:
    """Links in place of the rulings, which are already on the page under their own topics."""
    departing = [
        topic
        for topic in topics
        if topic.key != "departures" and any(ruling.departs for ruling in topic.rulings)
    ]
    return (
        "`tussle rules departures` lists them together. On this page, each is marked under its own"
        f" topic: {' · '.join(map(_link, departing))}."
    )


def _link(topic: Topic) -> str:
    return f"[{topic.title}](#{topic.key})"


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)
