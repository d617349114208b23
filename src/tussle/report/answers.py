"""The two or three plain sentences that open each of the lab's results, wherever it is shown.

They answer the GM's question first: is the fight fair, who might die, and how far can he trust it?
"""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter

from tussle.campaign.parties import named_party
from tussle.core.narrator import name_all
from tussle.lab.counts.intervals import Interval
from tussle.lab.results import (
    BOTH,
    USUAL,
    Advice,
    Balancing,
    Comparison,
    Plans,
    Risk,
    Simulation,
    Solution,
    Trial,
)
from tussle.report.phrases import percent

Naming = Callable[[Trial], str]  # what to call a version of the fight
_LABEL: Naming = attrgetter("label")

OFTEN_UNDECIDED = 0.05
# What a chance of winning comes to, from this chance up.
_VERDICTS = (
    (0.95, "all but certain"),
    (0.8, "very likely"),
    (0.6, "likely, but far from safe"),
    (0.4, "about even"),
    (0.2, "unlikely"),
    (0.05, "very unlikely"),
    (0.0, "all but hopeless"),
)
_FATE_VERBS = {"dead": ("dies", "die"), "yielded": ("yields", "yield"), "fled": ("flees", "flee")}


def of_simulation(found: Simulation, plans: Plans | None = None) -> str:
    """With `plans`, the last sentence also says what good play could make of the chance."""
    side = found.side or _party_or_favourite({**found.wins})
    run = "day" if found.stages else "fight"
    chance = found.wins[side] / found.fights
    nobody = "None of them" if found.side or named_party([side]) else "Nobody"
    trust = _good_to([found.intervals[side]], "The chance is")
    if plans is not None and plans.lines and not found.basis.warning:
        span = span_with(plans, side, chance)
        trust += f", but good play by one side or another makes it {span}."
    else:
        trust += _assuming(found)
    return _joined(
        _outlook(side, chance, found.undecided / found.fights, run),
        _risk(found.at_risk, run) or f"{nobody} was ever put out of a fight.",
        trust,
    )


def of_practice(found: Simulation) -> Iterator[str]:
    """What the sides took from their practice: a sentence for each fight in which any learned."""
    for number, fight in enumerate(found.stages or [found], 1):
        parts = [f"{side} learned to {name_all(words)}" for side, words in fight.learned.items()]
        if parts:
            which = f"fight {number}" if found.stages else "this fight"
            yield f"While practising for {which}, {'; '.join(parts)}."


def of_solution(found: Solution) -> str:
    side = _party_or_favourite(found.wins)
    return _joined(
        _outlook(side, found.wins[side], found.undecided, "fight"),
        _risk(found.at_risk),
        f"The chance is exact{_assuming(found)}",
    )


def of_comparison(found: Comparison, run: str = "fight", named: Naming = _LABEL) -> str:
    clear = [each for each in found.changes if not each.win.low <= 0 <= each.win.high]
    if clear or len(found.changes) == 1:
        most = max(clear or found.changes, key=lambda each: abs(each.win.value))
        which = "" if len(found.changes) == 1 else ", the biggest change,"
        luck = "" if clear else ", which may be only luck"
        effect = f"{named(most.trial)}{which} makes it {_whole(most.trial.win.value)}{luck}"
    else:
        effect = "no change tried makes a clear difference"
    intervals = [(each.win.low, each.win.high) for each in found.changes]
    return _joined(
        f"{_chance_is(found.side, found.baseline.win.value, run)} as it is, and {effect}.",
        _risk(found.at_risk),
        _good_to(intervals, "Each difference is") + _assuming(found),
    )


def of_balance(found: Balancing, run: str = "fight", named: Naming = _LABEL) -> str:
    best = found.best
    rate = best.win if found.measure == "win" else best.death
    if found.reached:
        lead = "Nearest"
    elif found.partial:
        lead = "The search was stopped before it got there. Nearest so far"
    else:
        lead = "Nothing tried reaches it. Nearest"
    return _joined(
        f"{lead}: {named(best)}, which gives {_called(found.side)} a {_whole(best.win.value)}"
        f" chance of {_aim(run)} and a {_whole(best.death.value)} risk of a death.",
        _risk(found.at_risk),
        _good_to([(rate.low, rate.high)], "The figures are") + _assuming(found),
    )


def of_advice(found: Advice) -> str:
    best, *others = found.shortlist()
    if not best.rollouts:
        return f"There was no time to try anything. {found.who} would usually pick {best.text}."
    rivals = [option for option in others if option.tied]
    if usual := next((option for option in rivals if option.usual), None):
        doubt = f", but not clearly better than the usual {usual.text}"
    else:
        doubt = f", too close to call with {', '.join(o.text for o in rivals)}" if rivals else ""
    return _joined(
        f"Best{' for staying alive' if found.rank == 'survival' else ''}: {best.text}{doubt}.",
        f"The chance of victory for {_called(found.side)} is then {_whole(best.win)},"
        f" and the risk that {found.who} dies is {_whole(1 - best.survival)}.",
        _good_to([best.interval], "The chance is") + _assuming(found),
    )


def of_plans(found: Plans) -> str:
    side = found.side
    usual, both = found.wins[USUAL][side], found.wins[BOTH][side]
    opening = f"{_chance_is(side, usual)} with usual tactics"
    if found.lines:
        everyone = "both sides play" if len(found.sides) == 2 else "every side plays"
        opening += f", {_whole(both)} if {everyone} well"
        opening += f", and {span_with(found, side, usual)} depending on who does."
    else:
        opening += ", and practice found no better way to play"
        opening += " before it was stopped." if found.partial else "."
    intervals = [each for rates in found.intervals.values() for each in rates.values()]
    trust = _good_to(intervals, "Each rate is")
    if found.too_big:
        trust += ", but the fight was too big to learn much in so little practice"
    return _joined(opening, _risk(found.at_risk), f"{trust}.")


def span_with(plans: Plans, side: str, usual: float) -> str:
    """The range of a side's win rates, whoever follows a plan. `usual` is its rate with none."""
    planned = [wins[side] for wins in plans.wins.values() if wins != plans.wins[USUAL]]
    low, high = _whole(min([usual, *planned])), _whole(max([usual, *planned]))
    return low if low == high else f"{low} to {high}"


def followers(found: Plans) -> list[tuple[str, str]]:
    """The words for who follows a plan in each set of win rates, and that set's key."""
    return [
        ("Nobody: usual tactics", USUAL),
        *((f"Only {side}", found.alone(side)) for side in found.sides),
        ("Both sides" if len(found.sides) == 2 else "Every side", BOTH),
    ]


def _party_or_favourite(wins: dict[str, float]) -> str:
    return named_party(wins) or max(wins, key=wins.__getitem__)


def _outlook(side: str, chance: float, undecided: float, run: str) -> str:
    opening = _chance_is(side, chance, run)
    if undecided >= OFTEN_UNDECIDED:
        return f"{opening}, and {_whole(undecided)} of {run}s are undecided."
    verdict = next(words for least, words in _VERDICTS if chance >= least)
    return f"{opening}: {verdict}."


def _chance_is(side: str, chance: float, run: str = "fight") -> str:
    return f"The chance of {_aim(run)} for {_called(side)} is {_whole(chance)}"


def _aim(run: str) -> str:
    return "coming through" if run == "day" else "victory"


def _called(side: str) -> str:
    return f"the {side}" if named_party([side]) else side


def _risk(risk: Risk | None, run: str = "") -> str:
    """With no `run`, the risk is from a small sample, and so its size is not given."""
    if risk is None:
        return ""
    does, do = _FATE_VERBS.get(risk.fate, (f"ends up {risk.fate}", f"end up {risk.fate}"))
    deadly, threat = risk.fate == "dead", risk.threat
    cause = f", above all from {threat.who}'s {threat.means}" if threat else ""
    if not run:
        return f"Most at risk is {risk.who}{'' if deadly else f', who may {do}'}{cause}."
    most = "Most" if deadly else f"{'None of them' if risk.of_party else 'Nobody'} ever died; most"
    return f"{most} at risk is {risk.who}, who {does} in {_whole(risk.chance)} of {run}s{cause}."


def _good_to(intervals: Iterable[Interval], subject: str) -> str:
    points = max(round(50 * max(high - low for low, high in intervals)), 1)
    return f"{subject} good to about {points} point{'' if points == 1 else 's'} either way"


def _assuming(found: Simulation | Solution | Comparison | Balancing | Advice) -> str:
    """The end of the sentence that says how far to trust the result: what it assumes."""
    if found.basis.warning:
        return ", but that leaves out much of what is on the fighters' sheets."
    return ", if everyone fights as expected."


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _whole(chance: float) -> str:
    return percent(chance, 0)
