"""What to do now."""

from threading import Event

from tussle.core.errors import TussleError
from tussle.core.game import Scene
from tussle.core.records import Answer, ChoiceQuestion
from tussle.core.seeded import SeededReferee
from tussle.lab.arguments import AnyFight, check_contested, check_count, check_seed, table_in
from tussle.lab.engine.rollouts import Alternative, Rollouts
from tussle.lab.halving import affordable, is_tied, rank, with_variants, worth_ranking
from tussle.lab.intervals import wilson
from tussle.lab.progress import Monitor, Progress
from tussle.lab.results import Advice, Option
from tussle.lab.snapshot import Snapshot
from tussle.table.menu import turn_of
from tussle.table.table import Table

LONGEST = 3600


def advise(
    fight: AnyFight,
    *,
    actor: str | None = None,
    seconds: float = 1.0,
    rollouts: int | None = None,
    seed: int = 1,
    progress: Progress | None = None,
    cancel: Event | None = None,
) -> Advice:
    """Rank the answers to the pending decision, or else the legal actions, by chance of winning.

    Naming an `actor` ranks his actions as if it were his turn. A number of `rollouts` replaces
    the `seconds` to spend, and gives the same advice on every machine.
    """
    table = table_in(fight)
    check_contested(table.scene)
    check_seed(seed)
    if rollouts is not None:
        check_count("The number of rollouts", rollouts)
    elif not 0 < seconds <= LONGEST:
        raise TussleError(f"Cannot think for {seconds:g} seconds. Give up to {LONGEST}, above 0.")

    question = None if actor else table.question
    if isinstance(question, ChoiceQuestion):
        scene = table.scene
        who = _chooser(scene, question)
        alternatives, usual = _answers(table, question), question.advised
    elif question is not None and table.can_undo:
        raise TussleError(
            f"There is nothing to decide until the dice are in. {question.prompt}."
            " Answer that first."
        )
    else:
        scene = turn_of(table, actor)[0].copy()
        who = scene.actor
        plan = table.ruleset.game.plan(SeededReferee(seed), scene)
        alternatives = worth_ranking(table.ruleset, scene, plan)
        usual = alternatives[0].text

    trials = Rollouts(table.ruleset.game, scene, scene.sides[who], seed)
    budget = rollouts or affordable(trials, alternatives, seconds)
    monitor = Monitor(progress, cancel)
    ranked = rank(trials, alternatives, budget, monitor)
    options = [
        Option(
            text=each.text,
            win=each.rate(),
            interval=wilson(each.won.bit_count(), each.rollouts),
            rollouts=each.rollouts,
            tied=is_tied(each, ranked[0]),
            usual=each.text == usual,
        )
        for each in ranked
    ]
    return Advice(
        who=scene.names[who],
        side=scene.sides[who],
        question=question.prompt if isinstance(question, ChoiceQuestion) else None,
        options=options,
        untried=len(with_variants(alternatives)) - len(ranked),
        rollouts=budget,
        seed=seed,
        tactics=Snapshot(table.scenario, table.ruleset.dump(table.scene)).tactics,
        partial=monitor.cancelled,
    )


def _chooser(scene: Scene, question: ChoiceQuestion) -> int:
    """A decision that is the GM's own is weighed for the actor."""
    return scene.names.index(question.who) if question.who in scene.names else scene.actor


def _answers(table: Table, question: ChoiceQuestion) -> list[Alternative]:
    """Each option, after the answers that the unfinished step already has."""
    step = table.unfinished
    assert step is not None
    action = table.ruleset.parse(table.scene, step.title) if step.kind == "action" else None
    given: list[Answer] = [reply.answer for reply in step.answers]
    options = sorted(question.options, key=lambda option: option != question.advised)
    return [Alternative(option, action, [*given, option]) for option in options]
