"""One numbered fight of a simulation, fought again step by step."""

from collections.abc import Iterator
from datetime import timedelta

from tussle.core.game import Scene
from tussle.core.narrator import Act, names_by_side, story, verdict
from tussle.core.referees.asking import TableReferee
from tussle.core.referees.seeded import SeededReferee
from tussle.lab.fights.arguments import AnyFight, Steering, Then, check_count, check_seed, day_of
from tussle.lab.fights.day import Day
from tussle.lab.results import Retelling, RetoldStep


def retell(
    fight: AnyFight,
    number: int,
    seed: int = 1,
    *,
    then: Then = (),
    side: str | None = None,
    first_aid: bool = False,
    rest: str | timedelta | None = None,
    tactics: Steering | None = None,
) -> Retelling:
    """Narrate one fight, or one day, of the simulation with that seed. They count from 0."""
    return retelling(day_of(fight, then, side, first_aid, rest, tactics), number, seed)


def retelling(day: Day, number: int, seed: int) -> Retelling:
    steps, scenes = [], {}
    for step, scene in _steps(day, number, seed):
        steps.append(step)
        end = scenes[step.stage] = scene
    return Retelling(
        number=number,
        seed=seed,
        titles=[stage.title for stage in day.stages[: steps[-1].stage + 1]],
        sides=[names_by_side(scene) for scene in scenes.values()],
        steps=[step for step in steps if step.action or step.events],
        winner=end.winner,
        ending=end.ending,
        verdict=verdict(end),
        tactics=day.tactics,
        basis=day.basis,
    )


def replay(day: Day, number: int, seed: int) -> Iterator[tuple[RetoldStep, Scene]]:
    """Each step that has something to tell, and the scene after it.

    Each fight begins with a step that has no actor, whose scene is the fight's start.
    """
    for step, scene in _steps(day, number, seed):
        if step.action or step.events or not step.actor or scene.ending:
            yield step, scene.copy()


def _steps(day: Day, number: int, seed: int) -> Iterator[tuple[RetoldStep, Scene]]:
    """Every step, with the scene that is being changed. Recovery opens the fight after it."""
    check_count("The fight to retell", number, least=0)
    check_seed(seed)
    dice = SeededReferee(seed, number)
    start, between = day.runner.stages[0].start, TableReferee([], stand_in=dice)
    for stage, runner in enumerate(day.runner.stages):
        scene = start.copy()
        ref = TableReferee([], stand_in=runner.referee(dice, scene))
        ref.modifiers = scene.modifiers
        ref.events += between.events
        clock, actor, text = scene.clock, "", ""
        runner.game.open(ref, scene)
        while True:
            events = tuple(ref.events)
            line = story([Act(clock + 1, actor, text, events)])
            yield RetoldStep(stage, clock + 1, actor, text, line, events), scene
            if scene.ending:
                break
            ref.events.clear()
            clock, actor, text = scene.clock, scene.names[scene.actor], ""
            if scene.ready:
                action = runner.plan(ref, scene)
                text = day.ruleset.listing(scene, action).text
                runner.game.perform(ref, scene, action)
            else:
                runner.game.upkeep(ref, scene)
        if not day.runner.goes_on(stage, scene):
            return
        between.events.clear()
        start = day.runner.next_start(between, stage, start, scene)
