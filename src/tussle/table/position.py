"""Running the rules at a table: each step is rerun on a copy until nothing is left to ask."""

from copy import copy
from dataclasses import replace
from typing import Self

from tussle.core.asking import TableReferee, Unanswered
from tussle.core.dice import dice
from tussle.core.errors import IllegalActionError, TussleError
from tussle.core.game import Action, Scene
from tussle.core.records import Answer, Event, Modifier, Question, RollQuestion
from tussle.core.ruleset import AnyRuleset, Data
from tussle.core.seeded import SeededReferee
from tussle.table import forcing
from tussle.table.history import Draft, Moment, Move, Reply, Settings, Step

# With every fighter left to tactics, the table stops to be looked at after so many actions.
MOST_UNATTENDED_ACTIONS = 100
_ANSWERS_PER_STEP = 1 << 16


class Position:
    """Where a fight stands. A move is worked out on a `fork`, so a refusal changes nothing."""

    def __init__(self, ruleset: AnyRuleset, moment: Moment) -> None:
        self.ruleset = ruleset
        self.scenario = moment.scenario
        self.scene: Scene = (
            ruleset.set_up(moment.scenario)
            if moment.state is None
            else ruleset.restore(moment.scenario, moment.state)
        )
        self.recorded: Scene = self.scene
        self.draft = moment.move.draft
        self.waiting = moment.move.waiting
        self.question: Question | None = None
        self.events: tuple[Event, ...] = ()  # of the unfinished step
        self.steps: tuple[Step, ...] = ()  # finished, but not yet in the history
        self.count = moment.steps

    def fork(self) -> Self:
        return copy(self)

    def close_move(self, label: str) -> Move:
        move = Move(label=label, steps=self.steps, draft=self.draft, waiting=self.waiting)
        self.steps = ()
        self.recorded = self.scene
        return move

    @property
    def actor(self) -> str:
        return self.scene.names[self.scene.actor]

    def unfinished(self) -> Step | None:
        draft = self.draft
        if draft is None:
            return None
        return Step(
            "action" if draft.action else "upkeep",
            self.actor,
            draft.action,
            self.scene.clock,
            self.events,
            draft.answers,
            draft.forced,
        )

    def begin(self, action: Action, *, force: bool = False) -> str:
        """Start an action, and return its words."""
        refusal = self.ruleset.game.refusal(self.scene, action)
        if refusal is not None:
            if not force:
                raise IllegalActionError(refusal)
            forcing.try_out(self.ruleset, self.scene, action)
        self.draft = Draft(self.ruleset.listing(self.scene, action).text, refusal or "")
        return self.draft.action

    def reply(self, *answers: Answer) -> None:
        assert self.draft is not None
        assert self.question is not None
        replies = tuple(Reply(self.question.prompt, answer) for answer in answers)
        self.draft = replace(self.draft, answers=self.draft.answers + replies)

    def overrule(self, who: str, title: str, scene: Scene, scenario: Data | None = None) -> None:
        """Log the GM's change. It counts as made before the unfinished step."""
        if faults := self.ruleset.faults(scene):
            raise TussleError(f"That would leave the fight impossible: {faults[0]}")
        actor = self.actor
        self.scenario = scenario or self.scenario
        self._log(Step("gm", who, title, scene.clock, scenario=scenario), scene)
        self.waiting = tuple(each for each in self.waiting if each.who in ("", *scene.names))
        if self.actor != actor:
            self.draft = None

    def run_on(self, settings: Settings | None = None) -> None:
        """Go on until a person is needed. With no settings, a person is needed for everything."""
        unattended = 0
        while self.draft is not None or not self.scene.ending:
            if self.draft is None and self.scene.ready:
                if settings is None or not settings.control(self.actor).actions:
                    break
                if (unattended := unattended + 1) > MOST_UNATTENDED_ACTIONS:
                    break
                self.begin(self.plan(settings.seed))
            self.draft = self.draft or Draft()
            self.question, self.events, after = self._rerun(self.draft)
            if self.question is None:
                self._finish(after)
            elif modifiers := self._take_modifiers(self.question):
                self.reply(*modifiers)
            elif settings and settings.control(self.question.who).covers(self.question):
                self.reply(self.stand_in(self.question, settings.seed))
            else:
                return
        self.question, self.events = None, ()

    def refit(self) -> bool:
        """Keep as much of the unfinished step as still fits, and say whether all of it did."""
        draft, self.draft = self.draft, None
        if draft is None:
            return True
        try:
            if self.scene.ending or self.scene.ready != bool(draft.action):
                return not draft.action and not draft.answers
            if draft.action:
                self.begin(self.ruleset.parse(self.scene, draft.action), force=bool(draft.forced))
            start = self.draft or Draft()
            for kept, reply in enumerate(draft.answers):
                if not isinstance(reply.answer, Modifier):
                    question = self._adopt(replace(start, answers=draft.answers[:kept]))
                    if question is None or question.prompt != reply.asked:
                        return False
            self._adopt(replace(start, answers=draft.answers))
        except TussleError:
            return False
        return True

    def plan(self, seed: int) -> Action:
        action: Action = self.ruleset.game.plan(self._dice(seed), self.scene.copy())
        return action

    def stand_in(self, question: Question, seed: int) -> int | str:
        """The roll that the table's dice give, or the option that tactics pick."""
        if isinstance(question, RollQuestion):
            return self._dice(seed).total(dice(*question.sides))
        return question.advised or question.options[self._dice(seed).toss(len(question.options))]

    def _adopt(self, draft: Draft) -> Question | None:
        """Make it the unfinished step, if it runs, and return what it asks next."""
        question = self._rerun(draft)[0]
        self.draft = draft
        return question

    def _dice(self, seed: int) -> SeededReferee:
        """Dice that depend only on the place in the fight: reloading or undoing rerolls nothing."""
        asked = 0 if self.draft is None else len(self.draft.answers) + 1
        ref = SeededReferee(seed, self.count * _ANSWERS_PER_STEP + asked)
        ref.modifiers = self.scene.modifiers
        return ref

    def _take_modifiers(self, question: Question) -> list[Modifier]:
        """A roll with no rows is pure chance, such as where a blow lands, and takes none."""
        if not isinstance(question, RollQuestion) or not question.working.rows:
            return []
        due = [each for each in self.waiting if each.who in ("", question.who)]
        self.waiting = tuple(each for each in self.waiting if each.who not in ("", question.who))
        return due

    def _rerun(self, draft: Draft) -> tuple[Question | None, tuple[Event, ...], Scene]:
        ref = TableReferee([reply.answer for reply in draft.answers])
        ref.modifiers = self.scene.modifiers
        after = self.scene.copy()
        action = self.ruleset.parse(after, draft.action) if draft.action else None
        try:
            if action is None:
                self.ruleset.game.upkeep(ref, after)
            elif draft.forced:
                forcing.perform(self.ruleset, ref, after, action)
            else:
                self.ruleset.game.perform(ref, after, action)
        except Unanswered as pause:
            return pause.question, tuple(ref.events), after
        return None, tuple(ref.events), after

    def _finish(self, after: Scene) -> None:
        step = self.unfinished()
        assert step is not None
        self.draft = None
        self._log(step, after)

    def _log(self, step: Step, after: Scene) -> None:
        self.steps += (replace(step, state=self.ruleset.dump(after)),)
        self.count += 1
        self.scene = after
