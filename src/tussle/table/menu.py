"""What a fighter could do, with the odds. Nothing here changes the scene that it is given."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from tussle.core.errors import IllegalActionError, TussleError
from tussle.core.game import GM, GameAction, Scene, game_for
from tussle.core.odds import Odds, glance, odds
from tussle.core.records import Answer, RollQuestion
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.ruleset import AnyRuleset
from tussle.core.views import Listing
from tussle.table.gm import damage_and_healing
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.table import Table


@dataclass(frozen=True)
class MenuItem:
    """An action on the menu. `chance` is None if it is refused or cannot fail."""

    listing: Listing
    refusal: str | None = None
    chance: float | None = None
    harm: dict[str, float] = field(default_factory=dict)  # mean damage, to those who may take any
    exact: bool = True


def menu(ruleset: AnyRuleset, scene: Scene, *, refused: bool = False) -> list[MenuItem]:
    """The actor's legal actions, and with `refused` the others as well."""
    legal = ruleset.legal(scene)
    candidates, among = ruleset.candidates(scene) if refused and legal else legal, len(legal)
    return [option(ruleset, scene, action, among) for action in candidates]


def option(
    ruleset: AnyRuleset, scene: Scene, action: GameAction, among: int | None = 40
) -> MenuItem:
    """One action. The longer the list that it is `among`, the rougher its odds. None gives none."""
    listing = ruleset.listing(scene, action)
    if refusal := ruleset.refusal(scene, action):
        return MenuItem(listing, str(refusal))
    if among is None or not listing.aim:
        return MenuItem(listing)
    totals, exact = glance(ruleset, scene, action, among)
    harm = {name: mean for name, mean in zip(scene.names, totals.harm, strict=True) if mean > 0}
    return MenuItem(listing, None, min(totals.success, 1.0), harm, exact)


def parse(ruleset: AnyRuleset, scene: Scene, words: str) -> GameAction:
    """Read anything that has odds: an action, or the GM's `damage` or `heal`."""
    if damage_and_healing.is_spelled_by(words):
        points = damage_and_healing.read(scene, words)
        return damage_and_healing.as_action(ruleset, scene, points)[1]
    action: GameAction = ruleset.parse(scene, words)
    return action


def first_roll(
    ruleset: AnyRuleset, scene: Scene, action: GameAction, choose: Mapping[str, str] | None = None
) -> RollQuestion | None:
    """The rows of the roll that a legal action opens with, and of the roll that opposes it.

    A defender decides after the attack is rolled, so his rows are found by playing on that far.
    """

    def next_roll(answers: list[Answer]) -> tuple[RollQuestion | None, list[Answer]]:
        ref = TableReferee(answers)
        ref.modifiers, ref.fixed = scene.modifiers, dict(choose or {})
        try:
            game_for(action, ruleset.game).perform(ref, scene.copy(), action)
        except Unanswered as pause:
            if isinstance(asked := pause.question, RollQuestion):
                return asked, answers
            return next_roll([*answers, asked.advised or asked.options[0]])
        return None, answers

    first, answers = next_roll([])
    if first is None or first.against is None:
        return first
    for total in range(len(first.sides), sum(first.sides) + 1):
        reply, _ = next_roll([*answers, total])
        if reply is not None and reply.against == first.working:
            return replace(first, against=reply.working)
    return replace(first, against=None)


def turn_of(table: Table, name: str | None = None) -> tuple[Scene, list[str]]:
    """A scene in which the actor, or the fighter named, is about to act, with notes on it."""
    scene, notes = table.scene, _passed_over(table)
    if name is None and scene.ending:
        raise IllegalActionError(f"The fight is over ({scene.ending}): nobody is left to act.")
    fighter = scene.actor if name is None else table.fighter(name)
    if scene.ready and fighter == scene.actor:
        return scene, notes
    if table.question is not None and not scene.ready:
        notes.append(f"This skips what is due first ({table.question.prompt}).")
    scene = (scene if name is None else table.recorded).copy()
    try:
        table.ruleset.give_turn(scene, fighter)
    except TussleError:
        if name is not None or not _give_turn_to_the_next(table.ruleset, scene):
            raise
        unable, able = scene.names[fighter], scene.names[scene.actor]
        notes.append(f"{unable} cannot act yet, so this is for {able}.")
    return scene, notes


def _give_turn_to_the_next(ruleset: AnyRuleset, scene: Scene) -> bool:
    """Give the turn to the next fighter who can act, as after a surprise."""
    sequence = list(ruleset.turn_sequence(scene))
    at = sequence.index(scene.actor) if scene.actor in sequence else 0
    for fighter in sequence[at:] + sequence[:at]:
        with suppress(TussleError):
            ruleset.give_turn(scene, fighter)
            return True
    return False


def odds_of(
    table: Table, words: str, name: str | None = None, choose: Mapping[str, str] | None = None
) -> tuple[Odds, Scene, GameAction]:
    """The odds of an action, the scene that they start from, and the action itself."""
    needs_no_turn = damage_and_healing.is_spelled_by(words)
    scene, notes = (table.scene, _passed_over(table)) if needs_no_turn else turn_of(table, name)
    scene = with_modifiers(scene, table.waiting, GM if needs_no_turn else "")
    action = parse(table.ruleset, scene, words)
    found = odds(table.ruleset, scene, action, choose)
    return replace(found, notes=notes + found.notes), scene, action


def _passed_over(table: Table) -> list[str]:
    step = table.unfinished
    if step is None or not step.title:
        return []
    who = GM if step.kind == "gm" else step.who
    return [f"{who} is in the middle of {step.title!r}; this is from before it."]
