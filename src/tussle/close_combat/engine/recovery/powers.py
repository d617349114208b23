"""Powers between fights: effects run out, healers heal, and reserves and uses come back."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.powers.casting import (
    activate,
    add_subject,
    casting_score,
    note_treatment,
)
from tussle.close_combat.engine.powers.costs import energy_left, price, spending_refusal
from tussle.close_combat.engine.powers.effects import Use
from tussle.close_combat.engine.powers.upkeep import take_next_dose
from tussle.close_combat.engine.state.conditions import FESTERING, IMPOSED
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.lasting import FRESH
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import Harming, Mending, Power, Target
from tussle.core.game import MINUTE, NIGHT
from tussle.core.referee import Referee
from tussle.core.scores import Score

_LEAST_SCORE: Final = 10  # the lowest score at which a healer casts between fights
_MOST_CASTINGS: Final = 12  # by one healer for each patient


def let_effects_run_out(ref: Referee, melee: Melee, me: Fighter, rest: int) -> None:
    """End every lasting effect. A poison first runs its course, if the rest is long enough."""
    while doses := me.records_of(FESTERING):
        dose, power = doses[0], doses[0].power
        effect = None if power is None else power.effects[dose.effect]
        assert isinstance(effect, Harming)
        if me.fate is Fate.DEAD:
            me.lose(FESTERING)
        elif effect.every * dose.times <= max(rest, 2 * MINUTE):
            take_next_dose(ref, melee, me, dose)
        else:
            ref.report(power_events.GOES_ON_LATER, me, thing=power)
            me.shed([dose])
    me.shed(list(me.lasting))
    for condition in IMPOSED.values():
        me.lose(condition)
    if me.power_state is not FRESH:
        if lent := me.power_state.lent:
            me.hp -= lent
            ref.report(power_events.LOSES_LENT, me, amount=lent)
        state = me.revise_powers()
        state.casting, state.kept, state.recharging, state.lent = None, (), (), 0


def regain_powers(me: Fighter, points: int, rest: int) -> None:
    """A reserve comes back as fatigue does. A night's rest begins a new day."""
    if me.power_state is FRESH:
        return
    state = me.revise_powers()
    state.reserve_spent = max(0, state.reserve_spent - points)
    if rest >= NIGHT:
        gone_for_good = [power.name for power in me.sheet.powers if power.expendable]
        state.used = tuple([name for name in state.used if name in gone_for_good])
        state.treated = ()


def heal_the_party(ref: Referee, melee: Melee, party: list[Fighter], regained: int) -> None:
    """Each healer treats the worst hurt, so long as he will have half his fatigue after resting.

    `regained` is the fatigue that the rest will give back.
    """
    for healer in party:
        for _ in range(_MOST_CASTINGS * len(party) if healer.sheet.powers else 0):
            if not healer.conscious or not _treat_someone(ref, melee, healer, party, regained):
                break


def _treat_someone(
    ref: Referee, melee: Melee, healer: Fighter, party: list[Fighter], regained: int
) -> bool:
    spare = energy_left(healer) - max(1, healer.sheet.fp // 2 - regained)
    hurt = [each for each in party if each.hp < each.sheet.hp and each.fate is not Fate.DYING]
    for _, index in sorted([(each.hp / each.sheet.full_hp, each.index) for each in hurt]):
        patient = melee.fighters[index]
        use = _best_treatment(melee, healer, patient, max(0, spare))
        if use is not None:
            deed = power_events.CASTS if use.power.spell else power_events.USES
            ref.report(deed, healer, "" if patient is healer else patient.name, use.power)
            cost = price(use.power, use.points, 1, patient.sheet.size)
            if activate(ref, use, _score(ref, melee, healer, use.power, patient), cost):
                use.land(ref, patient)
                note_treatment(use.power, patient)
            else:
                ref.report(power_events.FIZZLES, healer)
            return True
    return False


def _score(ref: Referee, melee: Melee, me: Fighter, power: Power, patient: Fighter) -> Score | None:
    if power.roll is None:
        return None
    return add_subject(casting_score(ref, melee, me, power), me, power, patient)


def _best_treatment(melee: Melee, healer: Fighter, patient: Fighter, spare: int) -> Use | None:
    """The power that heals most, then the cheapest. Limited uses are kept for the badly hurt."""
    best: Use | None = None
    most, lost = 0.0, patient.sheet.hp - patient.hp
    for power in healer.sheet.powers:
        fits = power.takes_an_action and (power.target is not Target.SELF or patient is healer)
        saved_for_worse = power.uses is not None and patient.hp > lost
        if power.hostile or not power.heals or not fits or saved_for_worse:
            continue
        score = _score(reckoner(melee), melee, healer, power, patient)
        if score is not None and score.value < _LEAST_SCORE:
            continue
        for points in range(power.least_points, power.most_points + 1, max(1, power.least_points)):
            cost = price(power, points, 1, patient.sheet.size)
            worth = min(float(lost), _lasting_healing(power, points, lost)) - cost / 100
            if cost <= spare and worth > most and spending_refusal(healer, power, cost) is None:
                best, most = Use(melee, healer, power, points), worth
    return best


def _lasting_healing(power: Power, points: int, lost: int) -> float:
    """The hit points that a power gives back for good, on average."""
    healed = 0.0
    for effect in power.effects:
        if isinstance(effect, Mending) and effect.is_for_good:
            dice = effect.points
            healed += lost if dice is None else dice.average() * effect.levels(points)
    return healed
