"""Verbs and actions. A verb is one rule, and an action is a verb with its target and options."""

from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.body import TORSO, Limbs, Location
from tussle.close_combat.engine.state.fighter import NOBODY, Fighter
from tussle.close_combat.engine.state.gear import Attack
from tussle.close_combat.engine.state.hexes import NOWHERE, Direction
from tussle.close_combat.engine.state.melee import Melee
from tussle.core import game
from tussle.core.referee import Referee

# The manner of an action is a bit mask of these.
ALL_OUT: Final = 1
TWICE: Final = 2
STEP_OUT: Final = 4
ONE_HAND: Final = 8
CLINCH: Final = 16
FAST: Final = 32
EVADE: Final = 64
STEP_IN: Final = 128
STRONG: Final = 256
FEINTING: Final = 512
DECEPTIVE: Final = 1024  # by as many levels as the action's `deception`
RAPID: Final = 2048
TWO_WEAPONS: Final = 4096
ON_THE_MOVE: Final = 8192
BRACED: Final = 16384
# An All-Out Attack is for +4 to hit, unless it is one of these.
ALL_OUT_OPTIONS: Final = TWICE | STRONG | FEINTING
ANY_ALL_OUT: Final = ALL_OUT | ALL_OUT_OPTIONS
# Each of these turns one blow into two. Only one strike in a turn may use either.
DOUBLED: Final = RAPID | TWO_WEAPONS
MANNERS: Final[dict[int, str]] = {
    ONE_HAND: "with one hand",
    STEP_IN: "in close",
    ALL_OUT: "all-out",
    TWICE: "twice",
    STRONG: "for damage",
    FEINTING: "after a feint",
    RAPID: "rapid",
    TWO_WEAPONS: "with two weapons",
    ON_THE_MOVE: "on the move",
    BRACED: "braced",
    DECEPTIVE: "deceptive",
    FAST: "fast",
    CLINCH: "and clinch",
    STEP_OUT: "and step out",
    EVADE: "and evade",
}

NO_DIRECTION: Final = -1
ONLY_FOURTH: Final = 'That is a rule of the fourth edition. To use it, set edition = "fourth".'


class Verb:
    name = ""
    aliases: tuple[str, ...] = ()
    preposition = ""  # the word before its target, as in "break free from Wes"
    group = ""
    rule = ""
    aim = ""  # what counts as success, as in "72% holds"; empty if it cannot fail
    takes: tuple[str, ...] = ()  # the kinds of option that `words` reads for it
    manners: tuple[int, ...] = ()
    targeted = True
    attack = True  # barred to one who is off balance, and it alerts the foe
    moves = False  # it triggers a foe's Wait before the actor leaves his hex
    free = False  # the turn goes on after it
    while_pinned = False
    strike = False  # with Extra Attack, more strikes may follow it
    extra = False  # it may be one of those extra strikes
    grab = False  # only one of a turn's strikes may be a grab
    calm = False  # it is barred while berserk, or after an All-Out Attack

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: "Action") -> str | None:
        """Why the action is not allowed, with `{me}` and `{foe}` for the names, or None."""
        return None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: "Action"
    ) -> bool:
        raise NotImplementedError

    def aim_for(self, melee: Melee, me: Fighter) -> str:
        return self.aim

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list["Action"]:
        """The actions of this verb that the menu lists, legal or not."""
        return [Action(self, foe.index if self.targeted else NOBODY)]

    def for_each(self, items: list[str], target: int = NOBODY) -> list["Action"]:
        """An action for each item, or else a bare action, so that its refusal is listed."""
        actions = [Action(self, target).using(item) for item in dict.fromkeys(items)]
        return actions or [Action(self, target)]

    def usual_target(self, melee: Melee, me: Fighter) -> Fighter | None:
        """The target when none is named, if the rule itself implies one."""
        return None


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Action(game.GameAction):
    def __init__(
        self, verb: Verb, target: i64 = NOBODY, location: Location = TORSO, manner: i64 = 0
    ) -> None:
        self.verb: Final = verb
        self.target = target
        self.location = location
        self.shots = 1
        self.manner = manner
        self.deception = 0  # what a Deceptive Attack takes off the defence
        self.second_target = NOBODY  # the target of the last of several blows, if not `target`
        self.hand: Limbs = 0  # which of a pair of like weapons is meant, where that matters
        self.points = 0  # the points put into a power
        self.radius = 0  # of a power's area; 0 if the action does not say
        self.item = ""
        self.mode = ""  # of a weapon, such as its swing
        self.attack: Attack | None = None  # the attack that the words mean, if that is known
        self.to = NOWHERE
        self.direction: Direction = NO_DIRECTION
        self.helpers: tuple[int, ...] = ()
        self.purpose = ""  # why a turn is passed, such as to keep a pin

    def name(self) -> str:
        """The verb's name, or "" for an action that cannot decide a fight, such as standing up."""
        verb = self.verb
        return verb.name if verb.attack or (verb.targeted and verb.aim) else ""

    def kind(self) -> str:
        return self.purpose or self.verb.name

    def means(self) -> str:
        verb = self.verb
        if not verb.strike and verb.group != "powers":
            return "hold" if self.purpose or not verb.attack else verb.name
        attack = self.attack
        return self.item or (verb.name if attack is None else attack.name)

    @property
    def is_unaimed(self) -> bool:
        """It names neither a fighter nor a hex."""
        return self.target == NOBODY and self.to == NOWHERE

    def has(self, manner: i64) -> bool:
        return self.manner & manner != 0

    def copy(self) -> "Action":
        twin = Action(self.verb, self.target, self.location, self.manner)
        twin.shots = self.shots
        twin.deception = self.deception
        twin.second_target = self.second_target
        twin.hand = self.hand
        twin.points = self.points
        twin.radius = self.radius
        twin.item = self.item
        twin.mode = self.mode
        twin.attack = self.attack
        twin.to = self.to
        twin.direction = self.direction
        twin.helpers = self.helpers
        twin.purpose = self.purpose
        return twin

    def using(self, item: str) -> "Action":
        self.item = item
        return self

    def deceiving(self, levels: int) -> "Action":
        self.deception = levels
        self.manner = self.manner | DECEPTIVE if levels else self.manner & ~DECEPTIVE
        return self

    def so_as_to(self, purpose: str) -> "Action":
        self.purpose = purpose
        return self

    def heading(self, direction: int) -> "Action":
        self.direction = direction
        return self
