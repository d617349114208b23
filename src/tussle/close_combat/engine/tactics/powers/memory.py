"""What the user of powers remembers about other fighters, from one turn and fight to the next."""

from itertools import count
from typing import Final, final

from mypy_extensions import i64

from tussle.close_combat.engine.mechanics.blows import basic_damage
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.state.body import PRONE, STANDING
from tussle.close_combat.engine.state.conditions import DR_CHANGED, WARDED
from tussle.close_combat.engine.state.fighter import Fate, Fighter, attacks_of
from tussle.close_combat.engine.state.lasting import Lasting
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers.records import BLOWS, MISSILES
from tussle.close_combat.engine.state.sheet import Sheet
from tussle.close_combat.engine.tactics.chooser import Chooser
from tussle.close_combat.engine.tactics.powers.injuries import DamageTable
from tussle.close_combat.engine.tactics.powers.spellbook import Spellbook
from tussle.close_combat.engine.tactics.powers.subjects import Subject, pace_of_powers
from tussle.close_combat.engine.tactics.powers.worth import KINDS, Appraiser
from tussle.close_combat.engine.tactics.weighing.figures import Figure
from tussle.close_combat.engine.tactics.weighing.outlook import IDLE_PACE
from tussle.core.plumbing.int_map import IntMap
from tussle.core.referee import Referee

_BY_POWERS: Final = 0.5  # the share of his attacks, if he has harmful powers
_MOST_SUBJECTS: Final = 20_000  # that one user remembers
_NO_DAMAGE: Final[i64] = 0
_MOST_DAMAGE: Final[i64] = 99  # past which one blow is as bad as another
_STEPS_OF_HEALTH: Final[i64] = 5  # that he tells apart in a friend's full hit points
_IN_A_FOE: Final[i64] = 2
_profiles_made: Final = count()


@final
class Guise:
    """An unhurt model of a fighter, with only his armour, his chief weapon and some effects."""

    def __init__(self, user: Fighter, model: Fighter, table: DamageTable) -> None:
        self._user: Final = user
        self.model: Final = model
        self.table: Final = table
        self.subjects: Final[IntMap[Subject]] = IntMap()
        self._by_conditions: Final[IntMap[Guise]] = IntMap()
        self._with_one_more: Final[list[Guise]] = []
        self._latest: Final = model.lasting[-1] if model.lasting else None

    def under(self, conditions: i64, lasting: tuple[Lasting, ...]) -> "Guise":
        """The guise with these conditions, and their records without their times."""
        guise = self._by_conditions.get(conditions)
        if guise is None:
            model = self.model.copy()
            model.conditions = conditions
            self._by_conditions.put(conditions, guise := Guise(self._user, model, self.table))
        for each in lasting:
            if each.condition.bits & conditions:
                guise = guise._with(each)
        return guise

    def _with(self, new: Lasting) -> "Guise":
        for guise in self._with_one_more:
            old = guise._latest
            if old is not None and old.power is new.power and old.condition is new.condition:
                if old.amount == new.amount and old.against == new.against:
                    return guise
        model = self.model.copy()
        model.lasting += (Lasting(new.condition, 0, new.amount, new.against, new.power),)
        protects = new.condition is DR_CHANGED or new.condition is WARDED
        table = DamageTable(self._user, model) if protects else self.table
        self._with_one_more.append(guise := Guise(self._user, model, table))
        return guise


@final
class Pace:
    """The share of an enemy's defeat that a fighter brings about in each turn, by each means."""

    def __init__(self, blows: float, powers: float) -> None:
        self.blows: Final = blows
        self.powers: Final = powers


@final
class Profile:
    """What one user knows of a figure, and of how it attacks."""

    def __init__(self, figure: Figure, guise: Guise) -> None:
        self.number: Final[i64] = next(_profiles_made)
        self.guise: Final = guise
        self.figure: Final = figure
        self.reach: Final[i64] = max(1, figure.reach)
        self.damage: i64 = 0  # the mean of its hardest blow or shot
        self.stays_back: Final = figure.archer or figure.sheet.casts
        self.paces: Final[IntMap[Pace]] = IntMap()  # by the number of an enemy's profile
        self.shares: Final = [0.0] * len(KINDS)  # of its attacks, that are of each kind
        kinds: list[str] = []
        for attack in attacks_of(figure.model):
            if attack.missile is None or attack.weapon is None or attack.weapon.ranged:
                score = basic_damage(Referee(), figure.model, attack)
                damage = (score.dice.low + score.dice.high + 1) // 2 + score.value
                if damage > self.damage:
                    self.damage = damage
                    kinds = [attack.harm.value, BLOWS if attack.missile is None else MISSILES]
        powers = [each for each in figure.sheet.powers if each.hostile and each.is_for_tactics]
        self._count(kinds, 1 - _BY_POWERS if powers else 1.0)
        for power in powers:
            kinds = [power.attack.harm.value] if power.does_damage else []
            if power.hit is not None and not power.spreads:
                kinds.append(BLOWS if power.attack.missile is None else MISSILES)
            self._count(kinds, _BY_POWERS / len(powers))

    def _count(self, kinds: list[str], share: float) -> None:
        for kind in kinds:
            self.shares[KINDS.index(kind)] += share


@final
class Notebook:
    """One user's notes. They hold for as long as his chooser does, which watches the GM's rules."""

    def __init__(self, chooser: Chooser, melee: Melee, sheet: Sheet) -> None:
        self.chooser: Final = chooser
        self.ref: Final = reckoner(melee)
        self.book: Final = Spellbook(sheet)
        self.subjects_seen = 0
        self._profiles: Final[dict[Figure, Profile]] = {}
        self._last_seen: Final[list[Profile | None]] = [None] * len(melee.fighters)
        self._guises: Final[dict[object, Guise]] = {}
        self._tables: Final[dict[object, DamageTable]] = {}
        self._by_powers: Final[dict[tuple[Guise, Guise], float]] = {}

    def profile(self, fighter: Fighter) -> Profile:
        figure, profile = self.chooser.figure(fighter), self._last_seen[fighter.index]
        if profile is None or profile.figure is not figure:
            profile = self._last_seen[fighter.index] = self._profile_of(fighter, figure)
        return profile

    def _profile_of(self, fighter: Fighter, figure: Figure) -> Profile:
        profile = self._profiles.get(figure)
        if profile is None:
            model, weapon = Fighter(fighter.sheet), figure.model.chief_weapon()
            model.stripped, model.ablated = figure.model.stripped, figure.model.ablated
            model.wielded = () if weapon is None else (weapon.type.one(weapon.hands),)
            user, armour = self.book.user, (figure.build, model.stripped, model.ablated)
            table = self._tables.setdefault(armour, DamageTable(user, model))
            guise = self._guises.setdefault((armour, model.wielded), Guise(user, model, table))
            profile = self._profiles[figure] = Profile(figure, guise)
        return profile

    def pace(self, profile: Profile, enemy: Profile) -> Pace:
        pace = profile.paces.get(enemy.number)
        if pace is None:
            pairing = self.chooser.search.pairings.of(profile.figure, enemy.figure.outward())
            blows = self.chooser.pace_at_hand(pairing) - IDLE_PACE
            pace = Pace(blows, self._pace_of_powers(profile.guise, enemy.guise))
            profile.paces.put(enemy.number, pace)
        return pace

    def _pace_of_powers(self, user: Guise, victim: Guise) -> float:
        pace = self._by_powers.get((user, victim))
        if pace is None:
            table = DamageTable(user.model, victim.model)
            appraiser = Appraiser(self.ref, user.model, victim.model, table, _NO_DAMAGE)
            pace = self._by_powers[user, victim] = pace_of_powers(appraiser)
        return pace

    def subject(self, fighter: Fighter, profile: Profile, damage: i64) -> Subject:
        """The fighter seen roughly. He expects blows of so much `damage`."""
        sheet, user, concerns = fighter.sheet, self.book.user, self.book.concerns
        guise = profile.guise
        if conditions := fighter.conditions & concerns.conditions:
            guise = guise.under(conditions, fighter.lasting)
        full: i64 = sheet.full_hp
        lost: i64 = 0
        is_user, active = sheet is user.sheet, fighter.active
        if active and fighter.hp < full and (concerns.heals or fighter.team != user.team):
            step = max(1, full // (_STEPS_OF_HEALTH if fighter.team == user.team else _IN_A_FOE))
            lost = max(0, full - fighter.hp - -i64(fighter.hp) % step)
        is_down = concerns.posture and not fighter.posture.upright
        is_weak = concerns.fatigue and fighter.fatigue * 3 > sheet.fp * 2
        damage = min(damage, _MOST_DAMAGE) if concerns.blows else _NO_DAMAGE
        key = (lost * (_MOST_DAMAGE + 1) + damage) * 16
        key += 8 * i64(is_user) + 4 * i64(active) + 2 * i64(is_down) + i64(is_weak)
        subject = guise.subjects.get(key)
        if subject is None:
            model = guise.model.copy()
            model.hp, model.fatigue = full - lost, sheet.fp * 2 // 3 + 1 if is_weak else 0
            model.fate = None if active else Fate.UNCONSCIOUS
            model.posture = PRONE if is_down else STANDING
            appraiser = Appraiser(self.ref, model if is_user else user, model, guise.table, damage)
            guise.subjects.put(key, subject := Subject(self.book, appraiser))
            self.subjects_seen += 1
        return subject


@final
class PowerMemory:
    def __init__(self) -> None:
        self._notebooks: Final[dict[Sheet, Notebook]] = {}

    def notebook(self, chooser: Chooser, melee: Melee, user: Fighter) -> Notebook:
        notes = self._notebooks.get(user.sheet)
        if notes is None or notes.chooser is not chooser or notes.subjects_seen > _MOST_SUBJECTS:
            notes = self._notebooks[user.sheet] = Notebook(chooser, melee, user.sheet)
        return notes
