"""A party is a scenario that holds one side, and no map."""

from dataclasses import dataclass

from tussle.core.errors import TussleError
from tussle.core.forms import FORMAT
from tussle.core.game import Scene
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.spelling import fold, lookup
from tussle.files.entries import (
    names_in,
    one_by_one,
    only,
    with_fighters,
    without_keys,
)
from tussle.files.scenarios import checked
from tussle.rulesets import ruleset_named
from tussle.table.scenario_edits import answers_to, forgetting

_USUAL_SIDES = ("party", "heroes")


@dataclass(frozen=True)
class Member:
    """One of a party, and how he is in a few words."""

    name: str
    condition: str
    hurt: bool


def members(party: Data) -> list[Member]:
    ruleset = ruleset_named(party["ruleset"])
    scene, found = ruleset.set_up(party), []
    board = ruleset.board(scene)
    postures = {token.posture for token in board.tokens} if board else set()
    for fighter, (_, entry) in enumerate(one_by_one(party)):
        card = ruleset.card(scene, fighter)
        gauges = [f"{gauge.label} {gauge.value} of {gauge.most}" for gauge in card.gauges]
        conditions = [each for each in card.conditions if each not in postures]
        hurt = any(only(entry, ruleset.carried.condition).values())
        found.append(Member(card.name, ", ".join([*gauges, *conditions]) or "unhurt", hurt))
    return found


def party_side(scene: Scene, word: str | None) -> str:
    """The side that a word names. With none: the party, the heroes, the winner, or the first."""
    sides = list(dict.fromkeys(scene.sides))
    if word is not None:
        return lookup(word, sides, "side")
    return next((side for side in sides if fold(side) in _USUAL_SIDES), scene.winner or sides[0])


def survivors(scenario: Data, scene: Scene, side: str) -> Data:
    """The party of those on a side who can go on, each as the scene has him."""
    ruleset = ruleset_named(scenario["ruleset"])
    entries = [
        (roster, without_keys(member, ruleset.carried.place))
        for fighter, (roster, entry) in enumerate(one_by_one(scenario))
        if scene.sides[fighter] == side
        and (member := ruleset.survivor(scenario, entry, scene, fighter)) is not None
    ]
    here = {fold(word) for _, member in entries for word in answers_to(member)}
    everyone = (word for _, entry in one_by_one(scenario) for word in answers_to(entry))
    gone = {word for word in (*everyone, *scene.sides) if fold(word) not in here}
    shared = only(scenario, (*ruleset.carried.house_rules, *ruleset.carried.definitions))
    return with_fighters(
        {"format": FORMAT, "ruleset": ruleset.name, "name": side} | shared,
        [(roster, forgetting(ruleset, member, gone)) for roster, member in entries],
    )


def updated(party: Data, newer: Data, member: str | None = None) -> tuple[Data, list[str]]:
    """The party with the figures and gear in a newer file, and the names of those who were in it.

    Each keeps his own condition, whatever the file says of it. With a `member` named, a file of
    one fighter is his, under any name.
    """
    ruleset = same_ruleset(party, newer, "that file")
    carried, scene = ruleset.carried, ruleset.set_up(newer)
    sheets = {
        fold(entry["name"]): ruleset.survivor(newer, entry, scene, fighter) or entry
        for fighter, (_, entry) in enumerate(one_by_one(newer))
    }
    wanted = names_in(party) if member is None else [lookup(member, names_in(party), "member")]
    if member is not None and len(sheets) == 1:
        sheets = {fold(member): sheets.popitem()[1]}
    found = [name for name in wanted if fold(name) in sheets]
    if not found:
        raise TussleError(
            f"That file has {', '.join(names_in(newer)[:6])}, but not {' or '.join(wanted)}."
            " Give a file that has one of the party in it."
        )
    his_own = {"name", "side", *carried.condition, *carried.conduct}

    def renewed(entry: Data) -> Data:
        if entry["name"] not in found:
            return entry
        figures = without_keys(sheets[fold(entry["name"])], {*his_own, *carried.place})
        return only(entry, his_own) | figures

    definitions = {
        key: [*{fold(each["name"]): each for each in [*party.get(key, ()), *tables]}.values()]
        for key, tables in only(newer, carried.definitions).items()
    }
    entries = [(roster, renewed(entry)) for roster, entry in one_by_one(party)]
    return checked(with_fighters(party | definitions, entries), "The party"), found


def same_ruleset(party: Data, other: Data, what: str) -> AnyRuleset:
    if other["ruleset"] != party["ruleset"]:
        raise TussleError(
            f"The party plays {party['ruleset']}, and {what} is for {other['ruleset']}."
            " Give one of the party's ruleset."
        )
    return ruleset_named(party["ruleset"])
