"""A fighter's changing state."""

from enum import StrEnum
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from tussle.close_combat.engine.state.body import (
    KNEELING,
    OFF_HAND,
    STANDING,
    TORSO,
    Limbs,
    Location,
    Posture,
)
from tussle.close_combat.engine.state.conditions import (
    CONDITIONS,
    FROZEN,
    INCAPACITATED,
    MOVE_CHANGED,
    ST_CHANGED,
    SURPRISED,
    TOTALLY_SURPRISED,
    WAITING,
    WARDED,
    Condition,
    Conditions,
)
from tussle.close_combat.engine.state.gear import Attack, Weapon
from tussle.close_combat.engine.state.hexes import NOWHERE, Arc, Direction, Hex, neighbour
from tussle.close_combat.engine.state.lasting import FRESH, Lasting, PowerState
from tussle.close_combat.engine.state.sheet import JUDO, NO_SKILL, Sheet, Skill
from tussle.close_combat.engine.state.traits import COMBAT_REFLEXES

NOBODY: Final[i64] = -1
PIN_TO_WIN: Final = 10  # seconds; the pinned fighter is beaten after one more turn
BOUND: Final = 1_000
KNUCKLES_ON: Final = 4  # seconds: two for each hand
_NO_COUNTS: Final = (0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)


class Fate(StrEnum):
    """What put a fighter out of the fight."""

    DEAD = "dead"
    DYING = "dying"
    UNCONSCIOUS = "unconscious"
    PARALYSED = "paralysed"
    YIELDED = "yielded"
    BOUND = "bound"
    FLED = "fled"


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Fighter:
    """A fighter in one scene. Other fighters are known by index, and clocks count relative time."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet: Final = sheet
        self.name: Final = sheet.name
        self.index: Final[i64] = sheet.index
        self.team: Final[i64] = sheet.team
        self.conditions: i64 = 0  # a bit for each condition
        self.lasting: tuple[Lasting, ...] = ()  # the times and amounts that some of them have
        self.power_state: PowerState = FRESH
        # Body
        self.hp = sheet.hp
        self.fate: Fate | None = None
        self.pain: i64 = 0  # injury that will be shock on the next turn
        self.shock: i64 = 0  # set only during the fighter's own turn
        self.crippled: Limbs = 0
        self.maimed: Limbs = 0  # the crippled limbs that will not heal
        self.mending: tuple[int, ...] = ()  # the days that each limb must still wait to heal
        self.sprained: Limbs = 0
        self.breath: i64 = 0  # quarter seconds of held breath that are used up
        self.fatigue = 0
        self.smothered: i64 = 0  # seconds of suffocation since fatigue ran out
        # Mind
        self.surprised_for: i64 = 0  # turns of surprise so far
        self.target = NOBODY
        self.rage: i64 = 0  # a berserker's injury since his last turn began
        self.aim_part: Location = TORSO
        self.aim = 0  # turns spent aiming
        self.aim_at = NOBODY
        self.evaluation: i64 = 0  # the bonus to blows and feints against `evaluated`
        self.evaluated = NOBODY
        # Place
        self.at = NOWHERE
        self.facing: Direction = 0
        self.half: Direction = 0  # which side of a shared hex the fighter is on
        self.feet: Direction = 0  # the direction of a lying body's second hex
        self.posture: Posture = STANDING
        self.company: i64 = 0  # how many others are in the hex; the melee keeps this count
        self.beside: i64 = 0  # a likely foe in the hex, which saves searching a crowd
        self.yards_run: i64 = 0  # in the last turn
        self.heading: Direction = 0  # the direction of the last move
        self.overshoot: i64 = 0  # hexes still to run after a missed slam
        self.flank = Arc.FRONT  # the side of the foe that he came in from, for two turns
        self.on_top_of = NOBODY
        self.pinned_for: i64 = 0
        self.pin_wait: i64 = 0  # turns until he may struggle against a pin again
        self.binding: i64 = 0  # progress in tying him up, from 0 to `BOUND`
        # Gear
        self.wielded: tuple[Weapon, ...] = ()  # sorted by hand
        self.stowed: tuple[Weapon, ...] = ()
        self.knuckles: i64 = 0  # seconds spent putting brass knuckles on
        self.shield: i64 = sheet.shield
        self.stripped = 0  # a bit for each piece of armour pulled off
        self.ablated: tuple[int, ...] = ()  # the DR that each layer has lost; empty if none has
        # Since the fighter's last turn began
        self.parries: Limbs = 0  # the hands that cannot parry again
        self.parries_made: tuple[int, ...] = ()  # the hands of each parry, where more are allowed
        self.parried = NOBODY  # the foe whose attack was parried bare-handed
        self.waiting_shock: i64 = 0  # the shock of the turn in which the Wait began
        self.feint: i64 = 0  # the penalty to the defence of `feint_on`
        self.feint_on = NOBODY

    def copy(self) -> "Fighter":
        twin = Fighter(self.sheet)
        twin.conditions = self.conditions
        twin.lasting = self.lasting
        twin.power_state = self.power_state
        twin.hp = self.hp
        twin.fate = self.fate
        twin.pain = self.pain
        twin.shock = self.shock
        twin.crippled = self.crippled
        twin.sprained = self.sprained
        twin.breath = self.breath
        twin.fatigue = self.fatigue
        twin.smothered = self.smothered
        twin.surprised_for = self.surprised_for
        twin.target = self.target
        twin.at = self.at
        twin.facing = self.facing
        twin.half = self.half
        twin.feet = self.feet
        twin.posture = self.posture
        twin.company = self.company
        twin.beside = self.beside
        twin.yards_run = self.yards_run
        twin.heading = self.heading
        twin.overshoot = self.overshoot
        twin.flank = self.flank
        twin.on_top_of = self.on_top_of
        twin.pinned_for = self.pinned_for
        twin.pin_wait = self.pin_wait
        twin.wielded = self.wielded
        twin.stowed = self.stowed
        twin.knuckles = self.knuckles
        twin.shield = self.shield
        twin.stripped = self.stripped
        twin.ablated = self.ablated
        twin.parries = self.parries
        twin.parries_made = self.parries_made
        twin.parried = self.parried
        twin.maimed = self.maimed
        twin.mending = self.mending
        twin.rage = self.rage
        twin.binding = self.binding
        twin.aim = self.aim
        twin.aim_at = self.aim_at
        twin.aim_part = self.aim_part
        twin.evaluation = self.evaluation
        twin.evaluated = self.evaluated
        twin.feint = self.feint
        twin.feint_on = self.feint_on
        twin.waiting_shock = self.waiting_shock
        return twin

    def key(self) -> tuple[object, ...]:
        """A key that is equal for equal states. Rare counts are left out while they are 0."""
        counts = (
            self.crippled, self.maimed, self.sprained, self.breath, self.fatigue, self.smothered,
            self.surprised_for, self.rage, self.aim, self.evaluation, self.overshoot, self.binding,
            self.knuckles, self.stripped, self.waiting_shock, self.feint, self.yards_run,
            self.heading, self.pinned_for, self.pin_wait, self.aim_at - NOBODY,
            self.evaluated - NOBODY, self.feint_on - NOBODY, self.on_top_of - NOBODY,
        )  # fmt: skip
        return (
            self.hp, self.fate, self.pain, self.shock, self.target, self.at, self.facing, self.half,
            self.feet, self.posture, self.flank, self.wielded, self.stowed, self.shield,
            self.parries, self.parries_made, self.parried, self.ablated, self.mending,
            self.conditions, self.lasting, self.power_state, self.aim_part,
            None if counts == _NO_COUNTS else counts,
        )  # fmt: skip

    def __str__(self) -> str:
        return self.name

    @property
    def active(self) -> bool:
        return self.fate is None

    @property
    def beaten(self) -> bool:
        return self.fate is not None or self.pinned_for > PIN_TO_WIN or self.has(INCAPACITATED)

    @property
    def resists(self) -> bool:
        """Whether the fighter is in the fight, and neither asleep, dazed nor paralysed."""
        return self.fate is None and not self.has(INCAPACITATED)

    @property
    def conscious(self) -> bool:
        fate = self.fate
        return fate is not Fate.DEAD and fate is not Fate.UNCONSCIOUS and fate is not Fate.DYING

    def has(self, conditions: Conditions) -> bool:
        """Whether the fighter has this condition, or any one of this set."""
        return self.conditions & conditions.bits != 0

    def gain(self, condition: Condition, turns: int = 0) -> None:
        """Gain a condition. With `turns`, it ends after that many of the fighter's turns."""
        self.lose(condition)
        self.conditions |= condition.bits
        if turns:
            self.lasting = (*self.lasting, Lasting(condition, turns))

    def take_on(self, lasting: Lasting) -> None:
        """Add a lasting condition. Any earlier case of the same one keeps its own time."""
        condition = lasting.condition
        if self.has(condition) and not self.records_of(condition):
            self.lasting = (*self.lasting, Lasting(condition))
        self.conditions |= condition.bits
        self.lasting = (*self.lasting, lasting)

    def shed(self, gone: list[Lasting]) -> None:
        """Remove these records, and each condition that then has none left."""
        left = list(self.lasting)
        for lasting in gone:
            if lasting in left:
                left.remove(lasting)
                if all(each.condition is not lasting.condition for each in left):
                    self.conditions &= ~lasting.condition.bits
        self.lasting = tuple(left)

    def lose(self, conditions: Conditions) -> None:
        had = self.has(conditions)
        self.conditions &= ~conditions.bits
        if had and self.lasting:
            self._drop_ended_records()

    def _drop_ended_records(self) -> None:
        self.lasting = tuple([each for each in self.lasting if self.has(each.condition)])

    def set(self, condition: Condition, holds: bool) -> None:
        if holds:
            self.gain(condition)
        else:
            self.lose(condition)

    def each_of(self, conditions: Conditions) -> list[Condition]:
        """The conditions of this set that the fighter has."""
        found: list[Condition] = []
        bits: int = conditions.bits & self.conditions
        while bits:
            found.append(CONDITIONS[(bits & -bits).bit_length() - 1])
            bits &= bits - 1
        return found

    def turns_left(self, condition: Condition) -> int:
        """The turns until the condition ends, or 0 if it has no time set."""
        return max([each.turns for each in self.records_of(condition)], default=0)

    def records_of(self, condition: Condition) -> list[Lasting]:
        return [each for each in self.lasting if each.condition is condition]

    def strongest_modifier(self, condition: Condition, against: str, bonus: bool) -> Lasting | None:
        """The best bonus of one kind, or the worst penalty."""
        strongest: Lasting | None = None
        most = 0
        for each in self.lasting:
            if each.condition is condition and (not each.against or each.against == against):
                size = each.amount if bonus else -each.amount
                if size > most:
                    strongest, most = each, size
        return strongest

    def modifiers(self, condition: Condition) -> list[Lasting]:
        """The best bonus and the worst penalty of one kind, since like modifiers do not stack."""
        found = [self.strongest_modifier(condition, "", bonus) for bonus in (True, False)]
        return [each for each in found if each is not None]

    def modifier(self, condition: Condition, against: str = "") -> int:
        """The best bonus plus the worst penalty of one kind."""
        if not self.has(condition):
            return 0
        best = self.strongest_modifier(condition, against, True)
        worst = self.strongest_modifier(condition, against, False)
        return (0 if best is None else best.amount) + (0 if worst is None else worst.amount)

    def revise_powers(self) -> PowerState:
        """Replace `power_state`, which copies of the scene share, with one that may be changed."""
        self.power_state = self.power_state.copy()
        return self.power_state

    def ward_against(self, kind: str) -> Lasting | None:
        """The fighter's ward against missiles, against blows, or against one type of damage."""
        for each in self.lasting:
            if each.condition is WARDED and each.against == kind:
                return each
        return None

    @property
    def surprise(self) -> str:
        """The degree of surprise, in the words of scenarios and the GM's commands."""
        return (
            "total" if self.has(TOTALLY_SURPRISED) else "partial" if self.has(SURPRISED) else "none"
        )

    def set_surprise(self, degree: str) -> None:
        self.set(SURPRISED, degree != "none")
        self.set(TOTALLY_SURPRISED, degree == "total")
        self.lose(FROZEN)
        self.surprised_for = 0

    @property
    def will_freeze(self) -> bool:
        """Whether the fighter is totally surprised, and has yet to roll for how long."""
        total = self.has(TOTALLY_SURPRISED)
        return total and not self.surprised_for and not self.sheet.has(COMBAT_REFLEXES)

    @property
    def staggering(self) -> bool:
        """Whether wounds halve the fighter's Move and Dodge."""
        return self.hp <= self.sheet.slowed_at

    @property
    def flies(self) -> bool:
        return self.sheet.air_move > self.sheet.move and self.posture is STANDING

    @property
    def stance(self) -> Posture:
        """The posture whose modifiers apply. A limbless body always counts as standing."""
        return STANDING if self.sheet.limbless else self.posture

    def lose_aim(self) -> None:
        self.aim = 0
        self.aim_part = TORSO
        self.aim_at = NOBODY

    def stop_waiting(self) -> None:
        """End a Wait, with the shock, the feint and the evaluation that were kept for it."""
        if self.has(WAITING):
            self.lose(WAITING)
            self.waiting_shock = 0
            self.feint, self.feint_on = 0, NOBODY
            self.evaluation, self.evaluated = 0, NOBODY

    @property
    def move(self) -> int:
        move = self.sheet.edition.scores.move(self, 0)
        return max(0, move + self.modifier(MOVE_CHANGED)) if self.has(MOVE_CHANGED) else move

    @property
    def dodge(self) -> int:
        return self.sheet.edition.scores.dodge(self)

    @property
    def st(self) -> int:
        """ST, after modifiers and fatigue."""
        return self._strength_now(self.sheet.st)

    @property
    def lift(self) -> int:
        """ST for load, holds and chokes, after modifiers and fatigue."""
        return self._strength_now(self.sheet.lift)

    def _strength_now(self, st: int) -> int:
        if self.has(ST_CHANGED):
            st = max(0, st + self.modifier(ST_CHANGED))
        return self.sheet.edition.scores.strength(self, st) if self.fatigue else st

    @property
    def second_hex(self) -> Hex:
        if self.posture.sprawled and self.at != NOWHERE:
            return neighbour(self.at, self.feet)
        return NOWHERE

    def best_skill(self, skills: i64) -> Skill:
        """The fighter's best skill in this mask. Judo needs empty hands."""
        for skill in self.sheet.knacks:
            if skill.bit & skills and (skill.bit != JUDO or not self.full_hands()):
                return skill
        return NO_SKILL

    def full_hands(self) -> Limbs:
        hands: Limbs = OFF_HAND if self.shield else 0
        for weapon in self.wielded:
            hands |= weapon.hands
        return hands

    def weapon_in(self, hands: Limbs) -> Weapon | None:
        for weapon in self.wielded:
            if weapon.hands & hands:
                return weapon
        return None

    def chief_weapon(self) -> Weapon | None:
        """The weapon that a foe would grab: one that can attack, if there is any."""
        for weapon in self.wielded:
            if weapon.type.attacks:
                return weapon
        return self.wielded[-1] if self.wielded else None

    def wield(self, weapon: Weapon) -> None:
        """Hold a weapon, in place of whatever its hands held."""
        if all(each.hands & weapon.hands for each in self.wielded):
            self.wielded = weapon.alone
            return
        others = [each for each in self.wielded if not each.hands & weapon.hands]
        place = 0
        while place < len(others) and others[place].hands < weapon.hands:
            place += 1
        others.insert(place, weapon)
        self.wielded = tuple(others)


def posture_word(me: Fighter) -> str:
    """The posture's name. A beast that counts as kneeling is called "low"."""
    return "low" if me.posture is KNEELING and me.sheet.body != "humanoid" else me.posture.name


def attacks_of(me: Fighter) -> list[Attack]:
    """The attacks of each type of weapon that the fighter wields, then those of his body."""
    if not me.wielded:
        return me.sheet.body_attacks
    if len(me.wielded) == 1:
        return me.wielded[0].type.attacks + me.sheet.body_attacks
    attacks: list[Attack] = []
    for weapon in me.wielded:
        if weapon.type.attacks and weapon.type.attacks[0] not in attacks:
            attacks += weapon.type.attacks
    attacks += me.sheet.body_attacks
    return attacks


def longest_reach(me: Fighter) -> int:
    """The reach in hexes of the fighter's longest attack, not counting missiles."""
    reach = 0
    for attack in attacks_of(me):
        if attack.missile is None:
            reach = max(reach, attack.far)
    return reach
