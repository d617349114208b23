"""What injury, fatigue and lack of air do to a fighter in the fourth edition."""

from typing import Any, Final, final

from tussle.close_combat.engine.editions.fourth.injuries import struck_as
from tussle.close_combat.engine.editions.third.wounds import ThirdWounds
from tussle.close_combat.engine.mechanics.contests import health, nimble, start_score
from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.rolls import (
    FAILURE,
    NEAR_MISS,
    SUCCESS,
    Shortfall,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.mechanics.wounding.injury import (
    blind,
    cripple_part,
    lose_hit_points,
    wound,
)
from tussle.close_combat.engine.mechanics.wounding.pain import (
    RAGE,
    can_faint,
    feels_nothing,
    is_major,
    shock_felt,
    stun,
    willpower,
)
from tussle.close_combat.engine.mechanics.wounding.suffocation import come_nearer_to_suffocating
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.body import (
    BRAIN,
    EYE,
    FACE,
    GROIN,
    LEGS,
    PRONE,
    TORSO,
    VITALS,
    Location,
)
from tussle.close_combat.engine.state.conditions import RECOVERING
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Attack, Harm, Impact
from tussle.close_combat.engine.state.holds import is_choked
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import ACROBATICS, JUDO, Sheet
from tussle.close_combat.engine.state.traits import (
    FRAGILE,
    HIGH_PAIN_THRESHOLD,
    LOW_PAIN_THRESHOLD,
)
from tussle.close_combat.engine.striking.unarmed import striking_part
from tussle.core.happenings import Happening
from tussle.core.referee import Referee
from tussle.core.scores import Score

_RULE: Final = "fourth-wounds"
KNOCKDOWN: Final = success_roll("not to be knocked down", _RULE, "health", "knockdown")
DEATH: Final = success_roll("to stay alive", _RULE, "health", "death")
HANG_ON: Final = success_roll("to stay conscious", _RULE, "health", "consciousness")
STAY_UP: Final = success_roll("to stay up", _RULE, "balance")
PUSH_ON: Final = success_roll("not to collapse", "fourth-fatigue", "health", "consciousness")
_KNOCKDOWN_READING: Final = Shortfall(4, unless_critical=True)
_DEATH_READING: Final = Shortfall(2)
_FOR_A_MAJOR_WOUND: Final = {BRAIN: -10, FACE: -5, VITALS: -5, GROIN: -5}
_BRUISE: Final = Impact(Harm.CRUSHING, plain=True)
_DAMAGE_FOR_A_BRUISE: Final = 5


def _injury_per_shock(victim: Fighter) -> int:
    """The injury that gives 1 point of shock: 1, or a tenth of 20 or more hit points."""
    return max(1, victim.sheet.full_hp // 10)


def _roll_for_knockdown(
    ref: Referee, melee: Melee, victim: Fighter, location: Location, penalty: int
) -> None:
    """A failure stuns, fells and disarms the victim. A bad failure knocks him out."""
    sheet = victim.sheet
    score = health(ref, KNOCKDOWN, victim)
    if penalty:
        score.add(penalty, f"a major wound to the {sheet.edition.injuries.name_of(location)}")
    score.add(3 if sheet.has(HIGH_PAIN_THRESHOLD) else 0, HIGH_PAIN_THRESHOLD.title)
    score.add(-4 if sheet.has(LOW_PAIN_THRESHOLD) else 0, LOW_PAIN_THRESHOLD.title)
    result = ref.roll(score, _KNOCKDOWN_READING)
    if result == SUCCESS:
        return
    fall(ref, melee, victim, PRONE)
    if result == FAILURE and can_faint(victim):
        put_out(ref, melee, victim, Fate.UNCONSCIOUS)
    else:
        if not feels_nothing(victim):
            stun(ref, victim)
        drop_weapons(ref, melee, victim, sheet.hands)


def _is_exhausted(me: Fighter) -> bool:
    return me.fatigue >= me.sheet.fp > 0


def _roll_to_push_on(ref: Referee, melee: Melee, me: Fighter, collapse: Happening) -> None:
    """With no fatigue points left it takes a Will roll to stay conscious. At -FP nothing can."""
    if me.conscious and _is_exhausted(me) and can_faint(me):
        if me.fatigue >= 2 * me.sheet.fp or not succeeds(ref, willpower(ref, PUSH_ON, me)):
            put_out(ref, melee, me, Fate.UNCONSCIOUS, collapse)


@final
class FourthWounds(ThirdWounds):
    def __init__(self, numbers: dict[str, Any]) -> None:
        self._most_shock: Final[int] = numbers["most_shock"]

    def feel_pain(self, victim: Fighter, injury: int, harm: Harm, location: Location) -> None:
        """Shock has a limit for the turn, which is twice as high if the shock is doubled."""
        times = shock_felt(victim)
        if harm is Harm.CRUSHING and victim.sheet.male and struck_as(victim, location) is GROIN:
            times = min(2, 2 * times)
        pain = victim.pain + times * (injury // _injury_per_shock(victim))
        victim.pain = max(victim.pain, min(pain, times * self._most_shock))

    def can_be_stunned(self, victim: Fighter, location: Location, critical: bool) -> bool:
        return not feels_nothing(victim)

    def most_without_rage(self, sheet: Sheet) -> int:
        return sheet.full_hp // 4

    def self_control(self, ref: Referee, victim: Fighter) -> Score:
        return start_score(ref, RAGE, victim, victim.sheet.self_control, "self-control")

    def dead_at(self, sheet: Sheet) -> int:
        return (-10 if sheet.unkillable else -5) * sheet.full_hp

    def roll_for_death(self, ref: Referee, melee: Melee, victim: Fighter, before: int) -> None:
        """Roll once at each multiple of -HP. The first narrow failure leaves the victim dying."""
        hp = victim.sheet.full_hp
        for multiple in range(1, -victim.hp // hp + 1):
            if -multiple * hp < before and victim.fate is not Fate.DEAD:
                result = FAILURE
                if not victim.sheet.has(FRAGILE):
                    result = ref.roll(health(ref, DEATH, victim), _DEATH_READING)
                if result != SUCCESS:
                    lingers = result == NEAR_MISS and victim.fate is not Fate.DYING
                    put_out(ref, melee, victim, Fate.DYING if lingers else Fate.DEAD)

    def suffer(
        self,
        ref: Referee,
        melee: Melee,
        victim: Fighter,
        injury: int,
        impact: Impact,
        location: Location,
        cripples: bool,
        critical: bool,
    ) -> None:
        """A major wound calls for a knockdown roll, and so does shock to the head or vitals."""
        part = TORSO if impact.plain else struck_as(victim, location)
        if cripples:
            cripple_part(ref, melee, victim, location)
        elif victim.sheet.feels_as(location) is EYE and injury * 10 > victim.sheet.full_hp:
            cripples = victim.fate is not Fate.DEAD and blind(ref, victim)
        if not victim.active:
            return
        if cripples or is_major(victim, injury):
            _roll_for_knockdown(ref, melee, victim, location, _FOR_A_MAJOR_WOUND.get(part, 0))
        elif (part.in_head or part is VITALS) and injury >= _injury_per_shock(victim):
            _roll_for_knockdown(ref, melee, victim, location, 0)

    def footing_after_knockback(
        self, ref: Referee, melee: Melee, victim: Fighter, hexes: int
    ) -> Score:
        score = nimble(ref, melee, STAY_UP, victim, ACROBATICS | JUDO, LEGS)
        score.add(1 - hexes, "hexes of knockback past the first")
        return score

    def hurt_striker(
        self, ref: Referee, melee: Melee, me: Fighter, attack: Attack, damage: int, dr: int
    ) -> None:
        """A crushing blow can bruise the striker, by no more than the DR that it met."""
        bruise = min(damage // _DAMAGE_FOR_A_BRUISE, dr)
        if bruise and attack.harm is Harm.CRUSHING and attack.missile is None:
            part = striking_part(melee, me, attack)
            if bruise > layers.dr(me, part, Harm.CRUSHING):
                ref.report(events.STRIKES_HARD_ARMOUR, me)
                wound(ref, melee, me, bruise, _BRUISE, part, me)

    def is_failing(self, me: Fighter) -> bool:
        return me.hp <= 0 or _is_exhausted(me)

    def roll_to_carry_on(self, ref: Referee, melee: Melee, me: Fighter) -> None:
        """A fighter who is being choked has made this second's Will roll already."""
        if me.hp <= 0:
            score = health(ref, HANG_ON, me)
            score.add(-(-me.hp // me.sheet.full_hp), "for each full HP below 0")
            if not succeeds(ref, score):
                put_out(ref, melee, me, Fate.UNCONSCIOUS, events.COLLAPSES)
        if not (me.smothered and is_choked(melee, me)):
            _roll_to_push_on(ref, melee, me, events.EXHAUSTED)

    def shake_off_stun(self, ref: Referee, me: Fighter) -> None:
        """The stunned turn is still lost, and the fighter defends at a penalty until his next."""
        me.gain(RECOVERING)

    def held_breath(self, sheet: Sheet) -> int:
        return 0

    def go_without_air(self, ref: Referee, melee: Melee, victim: Fighter) -> None:
        if victim.fatigue < 2 * victim.sheet.fp:
            ref.report(events.OUT_OF_BREATH, victim)
        self.tire(ref, melee, victim, 1, events.SMOTHERED)
        _roll_to_push_on(ref, melee, victim, events.SMOTHERED)
        if victim.fate is not Fate.DEAD:
            come_nearer_to_suffocating(ref, melee, victim)

    def tire(self, ref: Referee, melee: Melee, me: Fighter, points: int, faint: Happening) -> None:
        """Each fatigue point lost below 0 also costs a hit point. At -FP the fighter passes out."""
        fp, before = me.sheet.fp, me.fatigue
        me.fatigue = max(before, min(before + points, 2 * fp))
        injury = me.fatigue - max(before, fp)
        if injury > 0:
            ref.report(events.WORN_DOWN, me, amount=injury)
            lose_hit_points(ref, melee, me, injury, Harm.TOXIC, TORSO)
        if me.fatigue >= 2 * fp > 0 and me.conscious and can_faint(me):
            put_out(ref, melee, me, Fate.UNCONSCIOUS, faint)
