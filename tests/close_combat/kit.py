"""Small fights to test rules on. Al acts and Bo is his foe, unless a test says otherwise."""

from collections import defaultdict

from tests.forms import form
from tussle.close_combat.ruleset import RULESET
from tussle.core.records import ChoiceQuestion, Rolled, Told
from tussle.core.referees.asking import TableReferee, Unanswered
from tussle.core.referees.exact import ExactReferee

GAME = RULESET.game
HERE = [0, 0]
MOST = object()  # as the answer to a decision, its last option


def fighter(name, side, **keys):
    """All attributes 10, 150 lb, no skills."""
    return {"name": name, "side": side, "weight": 150, **keys}


def arena(al=None, bo=None, *, gap=1, others=(), actor="Al", swap=False, **scenario):
    """Al at 0,0 faces Bo, `gap` hexes east. `swap` lists them the other way round."""
    pair = [
        fighter("Al", "a", **{"at": HERE, "facing": "e", **(al or {})}),
        fighter("Bo", "b", **{"at": [gap, 0], "facing": "w", **(bo or {})}),
    ]
    roster = [*(reversed(pair) if swap else pair), *others]
    scene = RULESET.set_up(form({"ruleset": "close-combat", "fighter": roster, **scenario}))
    if actor is not None:
        give_turn(scene, actor)
    return scene


def give_turn(scene, name):
    RULESET.give_turn(scene, scene.names.index(name))
    return scene


def edit(scene, name, **fields):
    for key, value in fields.items():
        RULESET.edit(scene, scene.names.index(name), key, str(value))
    return scene


def state(scene, name):
    return RULESET.state(scene, scene.names.index(name))


def refusal(scene, text):
    refused = RULESET.refusal(scene, RULESET.parse(scene, text))
    return refused and str(refused)


class Played:
    """One step with typed dice, as far as they go. `text` None is the upkeep that begins a turn.

    Decisions named in `choose` are fixed, and the rest go as tactics advise.
    """

    def __init__(self, scene, text, *dice, **choose):
        action = None if text is None else RULESET.parse(scene, text)
        assert action is None or GAME.refusal(scene, action) is None, GAME.refusal(scene, action)
        answers, dice = [], list(dice)
        self.choices = {}
        while True:
            self.scene, ref = scene.copy(), TableReferee(list(answers))
            ref.modifiers = scene.modifiers
            self.question = None
            try:
                if action is None:
                    GAME.upkeep(ref, self.scene)
                else:
                    self.worked = GAME.perform(ref, self.scene, action)
            except Unanswered as stop:
                self.question = stop.question
            if isinstance(self.question, ChoiceQuestion):
                self.choices[self.question.key] = self.question.options
                answer = choose.get(self.question.key, self.question.advised)
                answers.append(self.question.options[-1] if answer is MOST else answer)
            elif self.question is not None and dice:
                answers.append(dice.pop(0))
            else:
                break
        assert not dice, f"dice left over: {dice}"
        assert self.question is not None or not RULESET.faults(self.scene)
        self.rolls = [event.working for event in ref.events if isinstance(event, Rolled)]
        self.told = " ".join(event.text for event in ref.events if isinstance(event, Told))

    @property
    def done(self):
        return self.question is None

    @property
    def score(self):
        """The score of the roll that is being asked for."""
        return self.question.working.score

    @property
    def scores(self):
        """That score, and the one that opposes it."""
        return self.score, self.question.against.score

    def __getitem__(self, name):
        assert self.done, f"still waiting: {self.question.prompt}"
        return state(self.scene, name)


def distribution(scene, text, read, **choose):
    """The exact chance of each value that `read` takes from the scene after the action."""
    action = RULESET.parse(scene, text)
    assert GAME.refusal(scene, action) is None, GAME.refusal(scene, action)
    ref, chances = ExactReferee(), defaultdict(float)
    ref.fixed = choose
    while ref.next_branch():
        GAME.perform(ref, after := scene.copy(), action)
        chances[read(after)] += ref.chance
    return dict(chances)
