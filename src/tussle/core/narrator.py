"""The narrator. It words an event as a sentence, and a turn as a GM would read it aloud."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tussle.core.game import Scene
from tussle.core.happenings import HAPPENINGS, Role, deed
from tussle.core.plumbing.grouping import grouped
from tussle.core.records import Event, Told

_OPTIONAL = re.compile(r"\[([^\[\]]*\{(\w+)[^\[\]]*)\]")
_SENTENCES = (Role.ASIDE, Role.DETAIL)
_DEEDS = (Role.DEED, Role.IDLE)
_SETS_OUT = deed("sets out", "sets out to {thing}")  # an action that was cut short
_ORDINALS = {2: "second", 3: "third", 4: "fourth", 5: "fifth", 6: "sixth"}


@dataclass(frozen=True)
class Act:
    """One step of a fight, as the narrator needs it. Upkeep has no `action`."""

    round: int
    actor: str
    action: str
    events: Sequence[Event]
    in_turn: bool = True  # a command of the GM's is part of nobody's turn


@dataclass(frozen=True)
class ToldTurn:
    """A turn, or a run of idle turns. `acts` are the positions of the acts that it tells."""

    acts: range
    rounds: range
    text: str
    idle: bool

    @property
    def when(self) -> str:
        first, last = self.rounds[0], self.rounds[-1]
        return str(first) if first == last else f"{first}-{last}"


class _Number(int):
    """A number that picks its own noun or verb, when it is formatted as `{n:hex/hexes}`."""

    def __format__(self, choices: str) -> str:
        return choices.split("/")[self != 1] if choices else str(int(self))


def in_words(items: Sequence[str], last: str = "and") -> str:
    """A list such as "Al, Bo and Cy"."""
    return f" {last} ".join(items if len(items) < 3 else [", ".join(items[:-1]), items[-1]])


def first_few(things: Iterable[str], most: int) -> list[str]:
    """The first few distinct things, and then a count of the rest, such as "3 more"."""
    distinct = list(dict.fromkeys(things))
    if len(distinct) > most + 1:
        distinct[most:] = [f"{len(distinct) - most} more"]
    return distinct


def name_all(names: Iterable[str], most: int = 5) -> str:
    """A list of names, which is shortened if it is long."""
    return in_words(first_few(names, most))


def names_by_side(scene: Scene) -> dict[str, list[str]]:
    return grouped(zip(scene.sides, scene.names, strict=True))


def worded(event: Told) -> Told:
    """A copy of the event, with its `text` set to a sentence of its own."""
    words = _words(event)
    return replace(event, text=words if _role(event) in _SENTENCES else f"{event.who} {words}.")


def story(acts: Iterable[Act]) -> str:
    """What happened in these acts, in a sentence or two that gives away no secrets."""
    acts = list(acts)
    told = _worth_telling(acts)
    return _prose(told) if told else " ".join(event.text for act in acts for event in _heard(act))


def passages(acts: Sequence[Act], round_name: str) -> list[ToldTurn]:
    """A fight turn by turn. Idle turns are folded together, and so are rounds that repeat."""
    folded: list[ToldTurn] = []
    for number, in_round in groupby(enumerate(acts), lambda each: each[1].round):
        by_turn = groupby(in_round, lambda each: _turn_of(each[0], each[1], round_name))
        turns = [dict(turn) for _, turn in by_turn]
        for idle, run in groupby(turns, lambda turn: _is_idle(turn.values())):
            for group in [list(run)] if idle else ([turn] for turn in run):
                text = _idling(group) if idle else story(group[0].values())
                covered = range(min(group[0]), max(group[-1]) + 1)
                folded.append(ToldTurn(covered, range(number, number + 1), text, idle))
    merged = []
    for _, same in groupby(folded, lambda each: each.text if each.idle else each.acts):
        first, *repeats = same
        if repeats:
            rounds = range(first.rounds.start, repeats[-1].rounds.stop)
            text = f"{first.text} This goes on for {len(rounds)} {round_name}s."
            first = ToldTurn(range(first.acts.start, repeats[-1].acts.stop), rounds, text, True)
        merged.append(first)
    return merged


def how_it_ended(scene: Scene) -> str:
    """The fate of each loser and, if some of them are still fighting, what settled it."""
    losers = (at for at, side in enumerate(scene.sides) if side != scene.winner)
    fates = grouped((scene.fate(at), scene.names[at]) for at in losers)
    beaten = "; ".join(f"{name_all(names)} {fate}" for fate, names in fates.items() if fate)
    if not beaten:
        return scene.ending
    return f"{scene.ending} ({beaten})" if "" in fates else beaten


def verdict(scene: Scene) -> str:
    result = "Undecided" if scene.winner is None else f"Victory for {scene.winner}"
    return f"{result}: {how_it_ended(scene)}."


def _turn_of(position: int, act: Act, round_name: str) -> object:
    """A key that is equal for the acts of one turn. With no rounds, each act is a turn."""
    return act.actor if act.in_turn and round_name else position


def _role(event: Told) -> Role:
    """The event's role. An event from an older saved fight has no kind, and is an aside."""
    happening = HAPPENINGS.get(event.happening)
    return Role.ASIDE if happening is None else happening.role


def _template(event: Told) -> str:
    """The words of the event's kind, without the optional parts that it has no value for."""
    words = HAPPENINGS[event.happening].words
    return _OPTIONAL.sub(lambda found: found[1] if getattr(event, found[2]) else "", words)


def _words(event: Told, count: int = 1, *, verb: bool = True, named: str | None = None) -> str:
    """The event's words, for a subject of `count` fighters. The thing `named` is called "it"."""
    words = _template(event) if _role(event) in _SENTENCES else _template(event).removesuffix(".")
    words = words.replace(" | ", " ") if verb else words.rpartition(" | ")[2]
    values = vars(event) | {"amount": _Number(event.amount), "count": _Number(count)}
    it = "it" if event.thing == named else f"the {event.thing}"
    return words.format(**values, it=it, s="s" * (count == 1))


def _heard(act: Act) -> list[Told]:
    told = (event for event in act.events if isinstance(event, Told))
    heard = (replace(event, text=event.discreet) if event.reveals else event for event in told)
    return [event for event in heard if event.text]


def _worth_telling(acts: Iterable[Act]) -> list[Told]:
    """The events of the story. Of a fighter who goes out, only his last fate is told."""
    told: list[Told] = []
    for act in acts:
        events = [event for event in _heard(act) if _role(event) is not Role.DETAIL]
        doers = {event.who for event in events if _role(event) in _DEEDS}
        if act.action and act.actor not in doers:
            cut_short = Told("", happening=_SETS_OUT.name, who=act.actor, thing=act.action)
            told.append(cut_short if doers and act.in_turn else Told(f"{act.actor}: {act.action}."))
        told += events
    fates = {event.who: event for event in told if _role(event) is Role.FATE}
    return [
        event
        for event in told
        if _role(event) not in (Role.MINOR, Role.FATE) or fates.get(event.who, event) is event
    ]


def _is_idle(acts: Iterable[Act]) -> bool:
    told = _worth_telling(acts)
    return bool(told) and all(_role(each) is Role.IDLE and each.who == told[0].who for each in told)


def _idling(turns: Iterable[dict[int, Act]]) -> str:
    """Fighters who did the same thing share a sentence."""
    doers = grouped(
        (tuple(replace(event, text="", who="") for event in told), told[0].who)
        for told in (_worth_telling(turn.values()) for turn in turns)
    )
    return " ".join(
        f"{name_all(names)} {in_words([_words(event, len(names)) for event in told])}."
        for told, names in doers.items()
    )


def _prose(told: Sequence[Told]) -> str:
    """Join events into sentences. One that ends on the next subject continues with ", who"."""
    sentences: list[str] = []
    named_last = ""
    for run in _without_repeats(_runs(told)):
        first = run[0]
        if _role(first) in _SENTENCES:
            sentences.append(first.text)
            named_last = ""
        elif first.who == named_last:
            sentences[-1] = f"{sentences[-1][:-1]}, who {_clauses(run)}."
            named_last = ""
        else:
            sentences.append(f"{first.who} {_clauses(run)}.")
            named_last = run[-1].whom if _template(run[-1]).endswith("{whom}") else ""
    return " ".join(sentences)


def _without_repeats(runs: Sequence[list[Told]]) -> Iterator[list[Told]]:
    """An attack that is made again is told only by its outcome: "The second time, Al misses"."""
    earlier: list[Told] = []
    times = 1
    for run, following in pairwise([*runs, []]):
        deeds = [event for event in run if _role(event) is Role.DEED]
        outcome = [event for event in run if event not in deeds]
        has_outcome = bool(outcome or (following and _role(following[0]) not in _DEEDS))
        if deeds and deeds[-1:] == earlier[-1:] and set(deeds) <= set(earlier) and has_outcome:
            times += 1
            yield [Told(f"The {_ORDINALS.get(times, 'next')} time,")]
            run = outcome
        elif deeds:
            earlier, times = deeds, 1
        if run:
            yield run


def _runs(told: Sequence[Told]) -> list[list[Told]]:
    """Split events into runs, at each new subject or new deed. A fate goes last in its run."""
    runs: list[list[Told]] = []
    for event in told:
        role, last = _role(event), runs[-1][-1] if runs else None
        if (
            last is None
            or last.who != event.who
            or role in _SENTENCES
            or _role(last) in _SENTENCES
            or (role in _DEEDS and (_role(last) not in _DEEDS or _template(last).endswith(".")))
        ):
            runs.append([])
        runs[-1].append(event)
    return [sorted(run, key=lambda event: _role(event) is Role.FATE) for run in runs]


def _not_belied(run: Sequence[Told]) -> list[Told]:
    """If one bullet of a burst wounds a fighter, he is not said to be unhurt by another."""
    kinds = [HAPPENINGS[event.happening] for event in run]
    return [event for event, kind in zip(run, kinds, strict=True) if kind.belied_by not in kinds]


def _clauses(run: Sequence[Told]) -> str:
    """Events of one kind share their verb, as in "drops the knife and the mug"."""
    parts: list[list[str]] = []
    named = None
    for _, alike in groupby(_not_belied(run), lambda event: event.happening):
        first, *others = alike
        if not parts or (_role(first) is Role.SETBACK and len(parts) == 1):
            parts.append([])
        shared = [_words(each, verb=False) for each in others]
        parts[-1].append(in_words([_words(first, named=named), *shared]))
        if "{it}" in _template(first):
            named = None
        elif "the {thing}" in _template(first) and not others:
            named = first.thing
    return ", but ".join(map(in_words, parts))
