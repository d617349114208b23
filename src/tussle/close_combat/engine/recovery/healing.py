"""What follows a fight: first aid, dying, rest and waking."""

from typing import Final

from tussle.close_combat.engine.mechanics.contests import health, start_score
from tussle.close_combat.engine.mechanics.rolls import (
    CRITICAL,
    FAILURE,
    FUMBLE,
    GRADED,
    ONE_DIE,
    PLAIN,
    SUCCESS,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.mechanics.wounding.injury import lose_hit_points
from tussle.close_combat.engine.recovery.gathering import gather, reload
from tussle.close_combat.engine.recovery.limbs import mend_limbs, roll_for_limbs
from tussle.close_combat.engine.recovery.powers import (
    heal_the_party,
    let_effects_run_out,
    regain_powers,
)
from tussle.close_combat.engine.state import events, layers
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import NO_LIMIT, Harm
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import REGENERATION, SLOW_REGENERATION
from tussle.core.game import DAY, HOUR, MINUTE, TIME_LIMIT
from tussle.core.referee import Referee
from tussle.core.scores import Roll

FIRST_AID: Final = success_roll("to give first aid", "first-aid", "recovery")
HEALED: Final = Roll("for the points healed", "first-aid", "recovery", ONE_DIE)
CLINGS_ON: Final = success_roll("to last another half hour", "fourth-recovery", "health", "death")
DAYS_REST: Final = success_roll("for a day's rest", "recovery", "health")
_FIRST_AID_SKILLS: Final = ("first aid", "first-aid")
FATIGUE_RETURNS: Final = 10 * MINUTE
_BOTCHED_AID: Final = 2  # hit points lost to a critical failure


def can_go_on(fighter: Fighter) -> bool:
    return fighter.fate is not Fate.DEAD and fighter.fate is not Fate.PARALYSED


def recover(ref: Referee, start: Melee, melee: Melee, side: str, aid: bool, rest: int) -> None:
    party = [each for each in melee.fighters if each.sheet.side == side and can_go_on(each)]
    gather(ref, start, melee, party)
    _pay_for_the_fight(ref, start, melee, party)
    for me in party:
        let_effects_run_out(ref, melee, me, rest)
    party = [each for each in party if can_go_on(each)]
    untreated = [each.hp for each in party]
    if aid or rest:
        heal_the_party(ref, melee, party, rest // FATIGUE_RETURNS)
    medic = _best_medic(party) if aid else None
    if aid and medic is None:
        ref.report(events.NO_MEDIC)
    for me, hp in zip(party, untreated, strict=True):
        was = start.fighters[me.index]
        if me.beaten and me.conscious and me.fate is not Fate.FLED:
            ref.report(events.GOES_ON, me, thing=melee.fate(me.index))
        roll_for_limbs(ref, me, me.crippled & ~was.crippled)
        if medic is not None and me.hp < was.hp and can_go_on(me):
            _give_first_aid(ref, melee, medic, me, was.hp - me.hp)
        if me.fate is Fate.DYING:
            _cling_to_life(ref, melee, me, rest)
        if me.fate is Fate.DYING or me.fate is Fate.DEAD:
            continue
        _rest(ref, me, rest)
        if me.fate is Fate.UNCONSCIOUS:
            roused = medic is not None or (rest > 0 and me.sheet.has(REGENERATION))
            _wake(ref, me, rest, roused)
        mend_limbs(ref, me, rest // DAY, me.hp >= me.sheet.hp and (me.hp > hp or rest >= DAY))


def _pay_for_the_fight(ref: Referee, start: Melee, melee: Melee, party: list[Fighter]) -> None:
    """Charge the fatigue of the fight. Its last second counts, unless the time limit ended it."""
    edition = melee.settings.edition
    seconds = melee.clock - start.clock + (0 if melee.ending == TIME_LIMIT else 1)
    points = edition.healing.fatigue_from(seconds)
    for me in party if points else []:
        if start.fighters[me.index].conscious and me.fate is not Fate.DYING:
            ref.report(events.TIRED_BY_FIGHT, me, amount=points)
            edition.wounds.tire(ref, melee, me, points, events.COLLAPSES)


def _cling_to_life(ref: Referee, melee: Melee, me: Fighter, rest: int) -> None:
    """A dying fighter rolls each half hour. A failure kills, and a critical success saves."""
    for _ in range(rest // (HOUR // 2)):
        grade = ref.roll(health(ref, CLINGS_ON, me), GRADED)
        if grade < SUCCESS:
            put_out(ref, melee, me, Fate.DEAD)
            return
        if grade >= CRITICAL:
            me.fate = Fate.UNCONSCIOUS
            ref.report(events.PULLS_THROUGH, me)
            return
    ref.report(events.STILL_DYING, me)


def _best_medic(party: list[Fighter]) -> Fighter | None:
    able = [each for each in party if each.conscious and each.sheet.hands & ~each.crippled]
    return max(able, key=_skill) if able else None


def _skill(medic: Fighter) -> int:
    """The medic's best First Aid skill, at any tech level."""
    skills = medic.sheet.skills
    return max([0] + [skills[name] for name in skills if name.startswith(_FIRST_AID_SKILLS)])


def _give_first_aid(ref: Referee, melee: Melee, medic: Fighter, me: Fighter, lost: int) -> None:
    """First aid heals no more than this fight took, so a slight wound needs only a bandage."""
    rules, grade = melee.settings.edition.healing, FAILURE
    if lost > rules.multiple(me) and _skill(medic):
        ref.report(events.TENDS, medic, me)
        score = start_score(ref, FIRST_AID, medic, _skill(medic), "First Aid")
        grade = rules.roll_first_aid(ref, score)
    if grade == FUMBLE:
        ref.report(events.BOTCHED, me, amount=_BOTCHED_AID)
        lose_hit_points(ref, melee, me, _BOTCHED_AID, Harm.TOXIC, TORSO)
    elif grade < SUCCESS:
        _heal(ref, me, 1, "a bandage", lost)
    else:
        heals = melee.settings.first_aid
        score = ref.score(HEALED, medic.name, heals.add, "first aid", heals.dice)
        points = heals.dice.high + score.value if grade >= CRITICAL else ref.roll(score, PLAIN)
        _heal(ref, me, max(1, points), "first aid", lost)


def _rest(ref: Referee, me: Fighter, rest: int) -> None:
    sheet = me.sheet
    regrown = sheet.level(REGENERATION) * rest + sheet.level(SLOW_REGENERATION) * rest // DAY
    _heal(ref, me, regrown, "regeneration")
    for _ in range(rest // DAY):
        if me.hp < sheet.hp and succeeds(ref, health(ref, DAYS_REST, me)):
            _heal(ref, me, 1, "rest")
    _regain_dr(ref, me, regrown + rest // DAY)
    regained = min(me.fatigue, rest // FATIGUE_RETURNS)
    if regained:
        me.fatigue -= regained
        ref.report(events.REGAINS_FATIGUE, me, amount=regained)
    regain_powers(me, rest // FATIGUE_RETURNS, rest)
    if rest >= MINUTE:
        reload(ref, me)


def _regain_dr(ref: Referee, me: Fighter, points: int) -> None:
    """Each ablative layer grows back, or is patched, by this many points."""
    lost = sum(me.ablated)
    for position in me.sheet.ablative:
        layers.set_dr_lost(me, position, max(0, layers.dr_lost(me, position) - points))
    if sum(me.ablated) < lost:
        ref.report(events.REGAINS_DR, me, amount=lost - sum(me.ablated))


def _heal(ref: Referee, me: Fighter, points: int, by: str, most: int = NO_LIMIT) -> None:
    points = min(points * me.sheet.edition.healing.multiple(me), most, me.sheet.hp - me.hp)
    if points > 0:
        me.hp += points
        ref.report(events.REGAINS_HP, me, thing=by, amount=points)


def _wake(ref: Referee, me: Fighter, rest: int, roused: bool) -> None:
    """Being `roused`, by first aid or regeneration, wakes anyone who is above 0 hit points."""
    if (roused and me.hp > 0) or me.sheet.edition.healing.wakes(ref, me, rest):
        me.fate = None
        ref.report(events.WAKES, me)
