"""The rules reference for a terminal: finding a topic, and showing it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from rich.console import Group, RenderableType
from rich.text import Text

from tussle.core.errors import TussleError
from tussle.core.ruleset import AnyRuleset
from tussle.core.rulings import Switch, Topic, by_heading
from tussle.core.spelling import fold, unknown
from tussle.report.reference import alternatives, presets, setting
from tussle.report.rule_search import TopicSearch
from tussle.report.terminal import columns, glossary, plain, section

SECTIONS = ("switches", "presets", "tactics")
MOST_MENTIONS = 5  # the most search hits that are quoted


def find(rulesets: Sequence[AnyRuleset], words: str) -> list[tuple[AnyRuleset, Topic]]:
    """The topics that the words name, or else those that mention them."""
    search = TopicSearch(words)
    found = _named(rulesets, words) or [
        (ruleset, hit.topic)
        for ruleset in rulesets
        for hit in search.hits(ruleset.topics().values())
    ]
    if not found:
        keys = [key for ruleset in rulesets for key in ruleset.topics()]
        raise unknown(TussleError, words, [*keys, *SECTIONS], "topic")
    return found


def rules_view(rulesets: Sequence[AnyRuleset], words: str = "") -> RenderableType:
    """The topic that best fits the words, or the index if there are no words."""
    wanted = fold(words)
    parts: list[RenderableType] = []
    if not wanted or wanted in SECTIONS:
        for ruleset in rulesets:
            parts += _index(ruleset, wanted)
    else:
        shown = _named(rulesets, words) or find(rulesets, words)[:1]
        for ruleset, topic in shown:
            parts += _topic(ruleset, topic)
        parts += _mentions(rulesets, words, [topic for _, topic in shown])
    return Group(*parts[:-1])


def _named(rulesets: Sequence[AnyRuleset], words: str) -> list[tuple[AnyRuleset, Topic]]:
    """The topics that the words name by key or title, or else by what the topics cover."""
    wanted = fold(words)
    topics = [(ruleset, topic) for ruleset in rulesets for topic in ruleset.topics().values()]
    tests: list[Callable[[Topic], bool]] = [
        lambda topic: wanted in ("", fold(topic.key), fold(topic.title)),
        lambda topic: wanted in map(fold, (*topic.paragraphs, *topic.also)),
        lambda topic: wanted in (fold(ruling.switch) for ruling in topic.rulings),
        lambda topic: any(wanted in fold(each) for each in (topic.key, topic.title)),
        lambda topic: any(f"{fold(each)} ".startswith(f"{wanted} ") for each in topic.actions),
        lambda topic: any(wanted in fold(each) for each in topic.paragraphs),
    ]
    matches = ([(ruleset, topic) for ruleset, topic in topics if test(topic)] for test in tests)
    return next(filter(None, matches), [])


def _mentions(
    rulesets: Sequence[AnyRuleset], words: str, shown: list[Topic]
) -> Iterator[RenderableType]:
    search = TopicSearch(words)
    for ruleset in rulesets:
        hits = search.hits(topic for topic in ruleset.topics().values() if topic not in shown)
        rows = {hit.topic.key: hit.excerpt for hit in hits[:MOST_MENTIONS]}
        if rest := hits[MOST_MENTIONS:]:
            rows["and"] = ", ".join(hit.topic.key for hit in rest)
        yield from _listing(f"{ruleset.title}: also mentioned in", rows)


def _index(ruleset: AnyRuleset, wanted: str) -> Iterator[RenderableType]:
    """The index of one of `SECTIONS`. If none is wanted, the topics and then every section."""
    sections = {
        "switches": {switch.key: _switch(switch) for switch in ruleset.switches},
        "presets": presets(ruleset),
        "tactics": ruleset.tactics,
    }
    if not wanted:
        for group, topics in by_heading(ruleset.topics()).items():
            titles = {topic.key: topic.title for topic in topics}
            yield from _listing(f"{ruleset.title}: {group.lower() or 'topics'}", titles)
    for each in [wanted] if wanted else SECTIONS:
        yield from _listing(f"{ruleset.title}: {each}", sections[each])


def _listing(title: str, rows: Mapping[str, str]) -> list[RenderableType]:
    return [glossary(title, rows.items()), Text()] if rows else []


def _switch(switch: Switch) -> str:
    return f"{switch.summary} (default {setting(switch.default)}; or {alternatives(switch)})"


def _topic(ruleset: AnyRuleset, topic: Topic) -> Iterator[RenderableType]:
    yield Text.assemble(plain(topic.title, "bold"), plain(f"  {ruleset.name}: {topic.key}", "dim"))
    for paragraph in topic.text.split("\n\n"):
        yield plain(" ".join(paragraph.split()))
    keys = {ruling.switch for ruling in topic.rulings}
    switches = [each for each in ruleset.switches if each.key in keys]
    lists: dict[str, list[tuple[RenderableType, RenderableType]]] = {
        "Numbers": [(label, plain(value, "bold")) for label, value in topic.numbers],
        "Rulings, by origin": [
            (plain(each.origin, "yellow"), " ".join(each.text.split())) for each in topic.rulings
        ],
        "Switches": [(plain(each.key, "cyan"), _switch(each)) for each in switches],
    }
    yield from (section(f"\n{title}", columns("<<", rows)) for title, rows in lists.items() if rows)
    if topic.actions:
        yield Text.assemble(plain("\nActions  ", "bold"), plain(" | ".join(topic.actions)))
    yield Text()
