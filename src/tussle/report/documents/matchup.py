"""What a matchup card says: every contest between two fighters, and the rulings in force."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from tussle.core.caveats import Basis
from tussle.core.errors import TussleError
from tussle.core.game import GameAction, Scene
from tussle.core.odds import Effort, odds
from tussle.core.records import Event, Rolled, Working
from tussle.core.referees.asking import TableReferee
from tussle.core.referees.seeded import SeededReferee
from tussle.core.ruleset import AnyRuleset
from tussle.core.views import Card
from tussle.lab.workers.progress import Monitor
from tussle.report.phrases import on_or_off
from tussle.table.table import Table

EFFORT = Effort(branches=10_000, samples=10_000)
REHEARSALS = 200
MOST_ROLLS = 3


class RollSide(NamedTuple):
    """One side of a roll. `score` is a number to roll `dice` against, or a sum that `adds` them."""

    who: str
    title: str
    score: str
    dice: str
    rows: tuple[str, ...]
    kind: str
    adds: bool
    instead: bool = False  # it replaces the roll before it when earlier dice fall differently


WholeRoll = tuple[RollSide, ...]  # one side, or the two of a contest


@dataclass(frozen=True)
class ContestOdds:
    situation: str
    action: str
    aim: str
    chance: float
    exact: bool
    harm: float  # to the foe, on average
    throws: list[RollSide]


@dataclass(frozen=True)
class CardHalf:
    """One half of the card: the contests that one fighter can start against the other."""

    fighter: Card
    foe: Card
    contests: list[ContestOdds]


class InForce(NamedTuple):
    key: str
    setting: str
    summary: str
    changed: bool  # the setting is not the default


@dataclass(frozen=True)
class Matchup:
    title: str
    ruleset: str
    halves: tuple[CardHalf, CardHalf]
    rulings: list[InForce]
    basis: Basis  # with only the caveats on the two fighters


def matchup(
    table: Table,
    first: str | None = None,
    second: str | None = None,
    monitor: Monitor | None = None,
) -> Matchup:
    """The card for two fighters: by default, the first fighter and his first foe."""
    ruleset, scene, monitor = table.ruleset, table.recorded, monitor or Monitor()
    one, other = _pair(table, first, second)
    by_pair = {pair: ruleset.matchups(scene, *pair) for pair in ((one, other), (other, one))}
    total = sum(map(len, by_pair.values()))
    if not total:
        raise TussleError(
            f"{scene.names[one]} and {scene.names[other]} can have no contest as things stand."
            " Name two who are still in the fight."
        )
    halves, done = [], 0
    for (fighter, foe), contests in by_pair.items():
        halves.append(CardHalf(ruleset.card(scene, fighter), ruleset.card(scene, foe), []))
        for contest in contests:
            monitor.raise_if_cancelled()
            halves[-1].contests.append(_contest(ruleset, *contest, scene.names[foe]))
            monitor.report(done := done + 1, total)
    rulings = rulings_in_force(table)
    basis = ruleset.basis(scene).about([scene.names[one], scene.names[other]])
    return Matchup(table.title, ruleset.title, (halves[0], halves[1]), rulings, basis)


def rulings_in_force(table: Table) -> list[InForce]:
    ruleset = table.ruleset
    settings = ruleset.rulings_in(table.scenario)
    return [
        InForce(
            key=switch.key,
            setting=on_or_off(settings[switch.key]),
            summary=switch.summary.replace("`", ""),
            changed=str(settings[switch.key]) != str(switch.default),
        )
        for switch in ruleset.switches
    ]


def _pair(table: Table, first: str | None, second: str | None) -> tuple[int, int]:
    scene = table.recorded
    standing_first = sorted(range(len(scene.names)), key=lambda at: bool(scene.fate(at)))
    one = standing_first[0] if first is None else table.fighter(first)
    foes = [at for at in standing_first if scene.sides[at] != scene.sides[one]]
    if not foes:
        raise TussleError(
            f"{scene.names[one]} has no foe to be matched with."
            " Add one, or put a fighter on another side."
        )
    other = foes[0] if second is None else table.fighter(second)
    if other not in foes:
        raise TussleError(
            f"{scene.names[one]} and {scene.names[other]} are on the same side."
            f" Name a foe, such as {scene.names[foes[0]]}."
        )
    return one, other


def _contest(
    ruleset: AnyRuleset, situation: str, scene: Scene, action: GameAction, foe: str
) -> ContestOdds:
    found = odds(ruleset, scene, action, effort=EFFORT)
    words = ruleset.untargeted(scene, action)
    throws = _usual_throws(ruleset, scene, action)
    return ContestOdds(
        situation, words, found.aim, found.chance, found.exact, found.harm[foe], throws
    )


def _usual_throws(ruleset: AnyRuleset, scene: Scene, action: GameAction) -> list[RollSide]:
    """The rolls that an action commonly takes on its way to success, in their order.

    Only the rules know what follows the first roll, so the action is rehearsed to find out.
    """
    rehearsals = [_rehearse(ruleset, scene, action, number) for number in range(REHEARSALS)]
    successes = [rolls for succeeded, rolls in rehearsals if succeeded]
    paths = successes or [rolls for _, rolls in rehearsals]
    versions: dict[tuple[str, str], Counter[WholeRoll]] = defaultdict(Counter)
    places: Counter[tuple[str, str]] = Counter()
    for path in paths:
        for place, (name, roll) in enumerate(path.items()):
            versions[name][roll] += 1
            places[name] += place
    common = [name for name, seen in versions.items() if seen.total() * 3 > len(paths)]
    common.sort(key=lambda name: places[name] / versions[name].total())
    return [throw for name in common[:MOST_ROLLS] for throw in _usual_version(versions[name])]


def _usual_version(versions: Counter[WholeRoll]) -> list[RollSide]:
    """The commonest form of a roll, followed by any other dice that often replace it."""
    # A critical success may go unopposed, which is no reason to leave the defence off the card.
    usual = max(versions, key=lambda roll: (len(roll), versions[roll]))
    by_dice = {usual[0].dice: usual[0]}
    for (throw, *_), count in versions.most_common():
        if count * 10 > versions.total():
            by_dice.setdefault(throw.dice, throw._replace(instead=True))
    return [*by_dice.values(), *usual[1:]]


def _rehearse(
    ruleset: AnyRuleset, scene: Scene, action: GameAction, number: int
) -> tuple[bool, dict[tuple[str, str], WholeRoll]]:
    ref = TableReferee([], stand_in=SeededReferee(0, number))
    ref.modifiers = scene.modifiers
    succeeded = ruleset.game.perform(ref, scene.copy(), action)
    firsts: dict[tuple[str, str], WholeRoll] = {}
    for roll in _rolls(ref.events):
        name = roll[0].who, roll[0].title
        # A weak attacker may hit only with criticals, which go unopposed.
        if len(roll) == 1 and (defence := ref.opposition.get(name)) is not None:
            roll = (*roll, _throw(defence))
        firsts.setdefault(name, roll)
        if roll[0].kind == "damage":
            break  # what follows depends on the wound
    return succeeded, firsts


def _rolls(events: list[Event]) -> list[WholeRoll]:
    rolls: list[WholeRoll] = []
    for event in events:
        if isinstance(event, Rolled):
            opposed = rolls.pop() if event.opposes else ()
            rolls.append((*opposed, _throw(event.working)))
    return rolls


def _throw(working: Working) -> RollSide:
    rows = [f"{row.amount:+d} {row.label}" if row.amount else row.label for row in working.rows]
    if working.rows and not working.adds:
        base = working.rows[0]
        rows[0] = f"{base.label} {base.amount}" if rows[1:] else base.label
    score = typeset(working.thrown if working.adds else str(working.score))
    shown = tuple(map(typeset, rows))
    return RollSide(
        working.who, working.title, score, working.dice, shown, working.kind, working.adds
    )


def typeset(text: str) -> str:
    """Replace hyphens before numbers with minus signs, at which a line cannot break."""
    return re.sub(r"(?<![^\W\d])-(?=\d)", "\N{MINUS SIGN}", text)
