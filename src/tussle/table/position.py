"""Running the rules at a table: each step is rerun on a copy until nothing is left to ask."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from typing import Self

from tussle.core.dice import dice
from tussle.core.errors import TussleError
from tussle.core.game import GM, GameAction, GmAction, Scene
from tussle.core.records import SOMEBODY, Answer, Event, Modifier, Question, RollQuestion, Told
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.referees.seeded import SeededReferee
from tussle.core.ruleset import AnyRuleset
from tussle.core.scenario import Scenario
from tussle.core.views import Imposed
from tussle.table.answers import key_of
from tussle.table.gm import corrections, damage_and_healing, forcing, modifiers
from tussle.table.history import Correction, Draft, Moment, Move, Points, Reply, Step, TableSettings
from tussle.table.saving.changes import Change, changed, changes_between, common_start

# With every fighter left to tactics, the table pauses after this many actions.
MOST_UNATTENDED_ACTIONS = 100
_ANSWERS_PER_STEP = 1 << 16


class FightPosition:
    """Where a fight stands. A move is worked out on a `fork`, so a refusal changes nothing."""

    def __init__(self, ruleset: AnyRuleset, moment: Moment, fresh: Scene | None = None) -> None:
        """`fresh` is the moment's scenario, if that has just been set up."""
        self.ruleset = ruleset
        self.scenario = moment.scenario
        self.scene: Scene = ruleset.bring_to(fresh or ruleset.set_up(self.scenario), moment.state)
        self.recorded: Scene = self.scene  # as the last move left it
        self.so_far: Scene = self.scene  # with what the unfinished step has done
        self.draft = moment.draft
        self.waiting = moment.move.waiting
        self.question: Question | None = None
        self.events: tuple[Event, ...] = ()  # of the unfinished step
        self.steps: tuple[Step, ...] = ()  # finished, but not yet in the history
        self.count = moment.steps
        self.set_aside: Draft | None = None  # what the last change took from the unfinished step
        # The next step and the next move are stored as changes to these.
        self._stored_scenario, self._stored_state = moment.stored.data, moment.state or {}
        self._stored_draft = moment.draft

    def fork(self) -> Self:
        twin = copy(self)
        twin.set_aside = None
        return twin

    def close_move(self, label: str) -> Move:
        draft, kept = self.draft, 0
        if draft and self._stored_draft:
            kept = common_start(self._stored_draft.answers, draft.answers)
            draft = replace(draft, answers=draft.answers[kept:])
        move = Move(label=label, steps=self.steps, draft=draft, kept=kept, waiting=self.waiting)
        self.steps, self._stored_draft = (), self.draft
        self.recorded = self.scene
        return move

    @property
    def actor(self) -> str:
        return self.scene.names[self.scene.actor]

    def unfinished(self) -> Step | None:
        return self._step_of(self.draft) if self.draft else None

    def _step_of(self, draft: Draft) -> Step:
        return Step(
            "gm" if draft.by_gm else "action" if draft.action else "upkeep",
            self._gm_action(draft).target if draft.by_gm else self.actor,
            draft.action,
            self.scene.clock,
            self.events,
            draft.answers,
            draft.forced,
        )

    def begin(self, action: GameAction, *, force: bool = False) -> str:
        """Start an action, and return its words."""
        scene = modifiers.with_modifiers(self.scene, self.waiting)
        self.draft = self._first_draft(scene, action, force)
        return self.draft.action

    def begin_by_tactics(self, seed: int) -> str:
        """Start the action that tactics pick, which know nothing of one-roll modifiers."""
        action = self.ruleset.game.plan(self._dice(seed), self.scene.copy())
        self.draft = self._first_draft(self.scene, action, force=False)
        return self.draft.action

    def begin_points(self, points: Points) -> str:
        """Start the GM's `damage` or `heal`, ahead of any upkeep, and return its words."""
        self.give_up()
        points, action = damage_and_healing.as_action(self.ruleset, self.scene, points)
        self.draft = Draft(action.text, by_gm=True, points=points)
        return action.text

    def do_at_once(self, deed: GmAction) -> str:
        """Log something that takes no turn and asks no question, and return its words."""
        ref, after = TableReferee([]), self.scene.copy()
        deed.carry_out(ref, after)
        self._log(Step("gm", deed.target, deed.text, after.clock, tuple(ref.events)), after)
        return deed.text

    def reply(self, *answers: Answer) -> None:
        assert self.draft is not None
        assert self.question is not None
        asked, key = self.question.prompt, key_of(self.question)
        replies = tuple(Reply(asked, each, key) for each in answers)
        self.draft = replace(self.draft, answers=self.draft.answers + replies)

    def overrule(
        self, who: str, title: str, scene: Scene, scenario: Scenario | None = None
    ) -> None:
        """Log the GM's change. It counts as made before the unfinished step."""
        if faults := self.ruleset.faults(scene):
            raise TussleError(f"That would leave the fight impossible: {faults[0]}")
        actor = self.actor
        edits: tuple[Change, ...] = ()
        if scenario is not None:
            edits = changes_between(self._stored_scenario, scenario.written())
            self.scenario, self._stored_scenario = scenario, changed(self._stored_scenario, edits)
        self._log(Step("gm", who, title, scene.clock, scenario_changes=edits), scene)
        if self.draft and not self.draft.by_gm and self.actor != actor:
            self.wind_back()
        self.waiting = tuple(each for each in self.waiting if each.who in ("", GM, *scene.names))

    def edit(self, names: Sequence[str], key: str, value: str | Imposed, title: str) -> None:
        """Set a field as the cards show it, which may be after the unfinished step's work."""
        self.refit()  # this move may already have changed a statistic
        ruleset, scene, hurt = self.ruleset, self.scene, self.wounds_so_far()
        self._show(self._uncorrected())
        for name in names:
            was = corrections.shown(ruleset, self.so_far, name, key)
            if self.draft and (name in hurt or was != corrections.shown(ruleset, scene, name, key)):
                edit = Correction(name, key, value, was)
                self.so_far = corrections.corrected(ruleset, self.so_far, edit)
                self.draft = replace(self.draft, corrections=(*self.draft.corrections, edit))
            else:
                scene = corrections.edited(ruleset, scene, Correction(name, key, value))
        if scene is not self.scene:
            self.overrule(names[0], title, scene)

    def give_up(self) -> None:
        """Drop the unfinished step, but keep the GM's edits and one-roll modifiers from it."""
        draft, self.draft = self.draft, None
        if draft is not None:
            self.waiting = modifiers.one_roll(draft.answers) + self.waiting
            self._correct([replace(edit, was=None) for edit in draft.corrections])

    def wind_back(self) -> None:
        """Give up the unfinished step, and keep its answers in the log."""
        if self.draft is not None:
            self._log_as_set_aside(self.draft)
        self.give_up()

    def wounds_so_far(self) -> dict[str, int]:
        """The damage that the unfinished step has dealt, to each fighter whom it has hurt."""
        before, after = self.scene, self._uncorrected()
        return {
            name: after.harm(at) - before.harm(at)
            for at, name in enumerate(before.names)
            if after.harm(at) > before.harm(at) or (after.fate(at) and not before.fate(at))
        }

    def release_modifiers(self) -> None:
        """Take the modifiers off the roll being asked for. `run_on` puts back those that apply."""
        if self.draft is not None:
            answers, unrolled = modifiers.split_unrolled(self.draft.answers)
            self.waiting = modifiers.one_roll(unrolled) + self.waiting
            self.draft = replace(self.draft, answers=answers)

    def run_on(self, settings: TableSettings | None = None) -> None:
        """Play on until a person must answer. With no settings, nothing is automatic."""
        unattended = 0
        while self.draft is not None or not self.scene.ending:
            if self.draft is None and self.scene.ready:
                if settings is None or not settings.control(self.actor).actions:
                    break
                if (unattended := unattended + 1) > MOST_UNATTENDED_ACTIONS:
                    break
                self.begin_by_tactics(settings.seed)
            self.draft = self.draft or Draft()
            self.question, self.events, self.so_far = self._rerun(self.draft)
            if self.question is None:
                self._finish(self.draft)
            elif due := self._take_modifiers(self.draft, self.question):
                self.reply(*due)
            elif settings and settings.control(self.question.who).covers(self.question):
                self.reply(self.stand_in(self.question, settings.seed))
            else:
                self._show(self.so_far)
                return
        self.question, self.events, self.so_far = None, (), self.scene

    def refit(self) -> None:
        """Keep as much of the unfinished step as still fits the fight and the rules."""
        draft, self.draft = self.draft, None
        if draft is None:
            return
        with suppress(TussleError):
            if self._replay(draft):
                return
        unfit = draft.answers[len((self.draft or Draft()).answers) :]
        self._log_as_set_aside(replace(draft, answers=unfit))
        self.waiting = modifiers.one_roll(unfit) + self.waiting
        self.release_modifiers()
        if self.draft is None:
            self._correct([replace(edit, was=None) for edit in draft.corrections])

    def scene_for(self, draft: Draft) -> Scene:
        """A copy of the scene from which a draft's answers are played."""
        scene = self.scene.copy()
        if draft.began_under is not None:
            scene.modifiers = draft.began_under
        return scene

    def stand_in(self, question: Question, seed: int) -> int | str:
        """The roll that the table's dice give, or the option that tactics pick."""
        if isinstance(question, RollQuestion):
            return self._dice(seed).total(dice(*question.sides))
        return question.advised or question.options[self._dice(seed).toss(len(question.options))]

    def _uncorrected(self) -> Scene:
        """The scene as the unfinished step has left it, before any of the GM's corrections."""
        return self._rerun(self.draft)[2] if self.draft else self.scene

    def _log_as_set_aside(self, lost: Draft) -> None:
        given = modifiers.given(lost.answers)
        if lost.action or given:
            self.set_aside = replace(lost, answers=given)
            what = lost.action or "the start of a turn"
            title = f"sets aside answers to {what}" if given else f"sets aside {what}"
            told = tuple(Told(str(reply), (SOMEBODY,)) for reply in given)
            self._log(Step("gm", "", title, self.scene.clock, told), self.scene)

    def _show(self, so_far: Scene) -> None:
        """Show this much of the unfinished step, with the GM's corrections laid over it."""
        self.so_far = so_far
        for edit in self.draft.corrections if self.draft else ():
            with suppress(TussleError):
                self.so_far = corrections.corrected(self.ruleset, self.so_far, edit)

    def _correct(self, edits: Sequence[Correction]) -> None:
        for edit in edits:
            title, scene = f"sets {edit.who}'s {edit.key} to {edit.value}", self.scene
            try:
                scene = corrections.corrected(self.ruleset, scene, edit)
            except TussleError as error:
                title = f"had set {edit.who}'s {edit.key} to {edit.value}. {error}"
            self._log(Step("gm", edit.who, title, scene.clock), scene)

    def _gm_action(self, draft: Draft) -> GmAction:
        points = draft.points or damage_and_healing.read(self.scene, draft.action)
        return damage_and_healing.as_action(self.ruleset, self.scene, points)[1]

    def _first_draft(self, scene: Scene, action: GameAction, force: bool) -> Draft:
        refusal = self.ruleset.refusal(scene, action)
        if refusal is not None:
            if not force:
                raise refusal
            forcing.try_out(self.ruleset, scene, action)
        return Draft(self.ruleset.listing(scene, action).text, str(refusal or ""))

    def _replay(self, draft: Draft) -> bool:
        """Replay a draft's answers while they fit the questions. True if all of them do."""
        scene = self.scene_for(draft)
        if not draft.by_gm and (scene.ending or scene.ready != bool(draft.action)):
            return not draft.action and not draft.answers
        if draft.action and not draft.by_gm:
            action = self.ruleset.parse(scene, draft.action)
            if self.ruleset.game.refusal(scene, action):  # a modifier may have allowed it
                waiting = modifiers.one_roll(draft.answers) + self.waiting
                scene = modifiers.with_modifiers(scene, waiting)
            first = self._first_draft(scene, action, bool(draft.forced))
            draft = replace(draft, action=first.action, forced=first.forced)
        for kept, reply in enumerate(draft.answers):
            if not isinstance(reply.answer, Modifier):
                question = self._adopt(replace(draft, answers=draft.answers[:kept]))
                if question is None or not self._answers(reply, question):
                    return False
        self._adopt(draft)
        return True

    def _answers(self, reply: Reply, question: Question) -> bool:
        if reply.key:
            return reply.key == key_of(question)
        return question.prompt in (reply.asked, self.ruleset.reworded(reply.asked))

    def _adopt(self, draft: Draft) -> Question | None:
        """Make a draft the unfinished step if it runs, and return its next question."""
        question = self._rerun(draft)[0]
        self.draft = draft
        return question

    def _dice(self, seed: int) -> SeededReferee:
        """Dice that depend only on the place in the fight: reloading or undoing rerolls nothing."""
        asked = 0 if self.draft is None else len(self.draft.answers) + 1
        ref = SeededReferee(seed, self.count * _ANSWERS_PER_STEP + asked)
        ref.modifiers = self.scene.modifiers
        return ref

    def _take_modifiers(self, draft: Draft, question: Question) -> list[Modifier]:
        if not isinstance(question, RollQuestion):
            return []
        due = modifiers.late(draft, self.scene.modifiers, question)
        if question.working.rows:  # if not, it is pure chance, such as where a blow lands
            his = ("", question.who)
            due += [replace(each, who=question.who) for each in self.waiting if each.who in his]
            self.waiting = tuple(each for each in self.waiting if each.who not in his)
        return due

    def _rerun(self, draft: Draft) -> tuple[Question | None, tuple[Event, ...], Scene]:
        """What the step asks next, if anything, with its events and the scene up to there."""
        after, question = self.scene_for(draft), None
        ref = TableReferee([reply.answer for reply in draft.answers])
        ref.modifiers = after.modifiers
        ruleset = self.ruleset
        try:
            if draft.by_gm:
                self._gm_action(draft).carry_out(ref, after)
            elif draft.forced:
                forcing.perform(ruleset, ref, after, ruleset.parse(after, draft.action))
            elif draft.action:
                ruleset.game.perform(ref, after, ruleset.parse(after, draft.action))
            else:
                ruleset.game.upkeep(ref, after)
        except Unanswered as pause:
            question = pause.question
        after.modifiers = self.scene.modifiers
        return question, tuple(ref.events), after

    def _finish(self, draft: Draft) -> None:
        step, self.draft = self._step_of(draft), None
        self._log(step, self.so_far)
        self._correct(draft.corrections)

    def _log(self, step: Step, after: Scene) -> None:
        changes = changes_between(self._stored_state, self.ruleset.dump(after))
        self._stored_state = changed(self._stored_state, changes)
        self.steps += (replace(step, changes=changes),)
        self.count += 1
        self.scene = after
