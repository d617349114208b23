"""The action of using a power: concentrating, casting, holding and delivering it."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.manoeuvres.idling import NOT_IN_CLOSE_COMBAT
from tussle.close_combat.engine.mechanics.blows import hopeless
from tussle.close_combat.engine.mechanics.contests import reckoner
from tussle.close_combat.engine.mechanics.movement.leaving import is_beset
from tussle.close_combat.engine.mechanics.movement.routes import wall_between
from tussle.close_combat.engine.mechanics.reaching import TOO_HIGH, is_out_of_reach
from tussle.close_combat.engine.powers.casting import (
    activate,
    add_subject,
    casting_score,
    for_range,
    note_treatment,
)
from tussle.close_combat.engine.powers.costs import (
    price,
    price_of_upkeep,
    seconds_to_cast,
    spending_refusal,
)
from tussle.close_combat.engine.powers.delivering import (
    affect_area,
    hit_score,
    place_area,
    strike_one,
)
from tussle.close_combat.engine.powers.effects import Use
from tussle.close_combat.engine.powers.keeping import drop_casting, keep, lose_concentration
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import TORSO
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter
from tussle.close_combat.engine.state.hexes import NOWHERE, Hex, bearing, distance
from tussle.close_combat.engine.state.holds import is_held
from tussle.close_combat.engine.state.lasting import Casting, Kept
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.powers import power_events
from tussle.close_combat.engine.state.powers.records import MOST_RADIUS, Power, Target
from tussle.close_combat.engine.striking.scores import aim_refusal
from tussle.core.referee import Referee
from tussle.core.scores import Score


@final
@mypyc_attr(acyclic=True, free_list_len=1)
class Attempt:
    """This turn's action with a power. What the action omits comes from the spell in progress."""

    def __init__(self, melee: Melee, me: Fighter, power: Power, action: Action) -> None:
        self.melee: Final = melee
        self.me: Final = me
        self.power: Final = power
        self.action: Final = action
        begun = me.power_state.casting
        begun = begun if begun is not None and begun.power is power else None
        self.begun: Final = begun
        self.is_in_hand: Final = begun is not None and begun.held
        self.points: Final = action.points or (
            power.least_points if begun is None else begun.points
        )
        self.radius: Final = action.radius or (
            max(power.radius, 1) if begun is None else begun.radius
        )
        self.subject: Final = me if action.target == NOBODY else melee.fighters[action.target]
        self.aim: Final[Hex] = self.subject.at if action.to == NOWHERE else action.to
        self.seconds: Final = 1 if begun is None else begun.seconds + 1  # counting this one
        self.concentrates: Final = power.roll is not None and not self.is_in_hand  # or he attacks
        needed = seconds_to_cast(power, self.points) if self.concentrates else 0
        self.seconds_to_go: Final = max(0, needed - self.seconds)  # after this one
        self.lands_now: Final = self.is_in_hand or not (self.seconds_to_go or power.is_held)

    @property
    def is_aimed(self) -> bool:
        """Whether the action names a fighter or a hex."""
        return self.action.target != NOBODY or self.action.to != NOWHERE

    @property
    def is_of_a_possible_size(self) -> bool:
        return self.points <= self.power.most_points and self.radius <= MOST_RADIUS

    @property
    def cost(self) -> int:
        return price(self.power, self.points, self.radius, self.subject.sheet.size)

    def score_to_cast(self, ref: Referee) -> Score:
        """Without the subject's own rows. Range counts here, unless he must also roll to hit."""
        melee, power = self.melee, self.power
        score = casting_score(ref, melee, self.me, power)
        if not power.is_held:
            yards = power.yards_to_edge(distance(self.me.at, self.aim), self.radius)
            score.add(for_range(melee, power, yards), "range")
        return score

    def score_to_hit(self, ref: Referee) -> Score:
        return hit_score(ref, self.melee, self.me, self.power, self.subject, self.action, self.aim)

    def refusal(self) -> str | None:
        melee, me, power = self.melee, self.me, self.power
        if not power.takes_an_action:
            how = "as a defence, when {me} is attacked" if power.blocking else "by itself"
            return f"That takes no action: it works {how}."
        if self.concentrates and melee.in_close_combat(me):
            return NOT_IN_CLOSE_COMBAT
        refusal = self._size_refusal() or self._subject_refusal()
        if refusal is None and not self.is_in_hand:
            refusal = spending_refusal(me, power, self.cost)
        if refusal is None and self.lands_now:
            refusal = self._reach_refusal()
        if refusal is None and self.concentrates and not self.seconds_to_go:
            if self.score_to_cast(reckoner(melee)).value < melee.settings.least_skill:
                return "{me} has no chance with that. Get nearer, or end some other spell."
        if refusal is None and self.lands_now and power.hit is not None:
            return hopeless(melee, self.score_to_hit(reckoner(melee)))
        return refusal

    def _size_refusal(self) -> str | None:
        power, begun = self.power, self.begun
        least, most = power.least_points, power.most_points
        if begun is not None and begun.held:
            same = self.points == begun.points and self.radius == begun.radius
            return None if same else "That is cast already, and its size cannot be changed."
        if not least <= self.points <= most or (least and self.points % least):
            if least == most:
                return "Its cost is fixed, and buys no levels. Leave the points out."
            steps = f", in steps of {least}" if least > 1 else ""
            return f"{{me}} can put from {least} to {most} points into that{steps}."
        if self.action.radius and not power.radius_is_chosen:
            return "{me} does not choose its radius. Leave that out."
        return f"The widest radius is {MOST_RADIUS}." if self.radius > MOST_RADIUS else None

    def _subject_refusal(self) -> str | None:
        power, action, me = self.power, self.action, self.me
        if power.target is Target.SELF and self.subject is not me:
            return "That works only on {me}. Leave the name out."
        if action.to != NOWHERE and not power.spreads and not power.is_left_to_the_gm:
            return "That is used on a fighter, and not at a hex. Name one."
        if action.location is not TORSO and (power.spreads or power.hit is None):
            return "That cannot be aimed at a part of the body."
        if self.subject.fate is Fate.DEAD and not power.spreads and not power.is_left_to_the_gm:
            return "{foe} is dead."
        needs_a_target = power.hostile and power.target is not Target.SELF
        if self.lands_now and needs_a_target and not self.is_aimed:
            return "Say whom it is for, like: on Wes." + " Or: at 4,-1." * power.spreads
        return None

    def _reach_refusal(self) -> str | None:
        melee, me, power, foe = self.melee, self.me, self.power, self.subject
        if distance(me.at, self.aim) > power.reach:
            return "{foe} is out of reach." if foe is not me else "That hex is out of reach."
        if melee.settings.is_wall(self.aim) or wall_between(melee, me.at, self.aim):
            return "A wall is in the way."
        if power.hostile and self.aim != me.at and is_beset(melee, me):
            return "{me} is in a close combat, and cannot reach out of it. Step out first."
        if is_out_of_reach(melee, me, foe, self.action.location, power.attack):
            return TOO_HIGH
        return aim_refusal(melee, me, foe, self.action.location, me.at == foe.at)

    def carry_out(self, ref: Referee) -> bool:
        me, power, begun = self.me, self.power, self.begun
        if not self.concentrates:
            lose_concentration(ref, self.melee, me)
        elif begun is None:
            drop_casting(ref, me)
        if self.seconds_to_go:
            ref.report(power_events.CONCENTRATES, me, thing=power)
            self._note_progress()
            return True
        use = Use(self.melee, me, power, self.points)
        self._report(ref)
        if begun is not None:
            me.revise_powers().casting = None
        if begun is not None and begun.held:
            use.cast_at, use.cast_dice = begun.score, begun.total
        elif not self._activate(ref, use):
            ref.report(power_events.FIZZLES, me)
            return False
        elif power.is_held:
            ref.report(power_events.HOLDS_READY, me)
            casting = self._note_progress()
            casting.held, casting.score, casting.total = True, use.cast_at, use.cast_dice
            return True
        return self._deliver(ref, use)

    def _note_progress(self) -> Casting:
        target, to = self.action.target, self.action.to
        casting = Casting(self.power, self.points, self.radius, target, to, self.seconds)
        self.me.revise_powers().casting = casting
        return casting

    def _activate(self, ref: Referee, use: Use) -> bool:
        score = None
        if self.power.roll is not None:
            score = add_subject(self.score_to_cast(ref), self.me, self.power, self.subject)
        return activate(ref, use, score, self.cost)

    def _report(self, ref: Referee) -> None:
        power, subject = self.power, self.subject
        whom = "" if subject is self.me or not self.lands_now else subject.name
        has_a_subject = self.lands_now and not power.spreads and not power.is_left_to_the_gm
        if self.concentrates and power.spell and has_a_subject and subject is self.me:
            deed = power_events.CASTS_ON_SELF
        elif self.concentrates:
            deed = power_events.CASTS if power.spell else power_events.USES
        elif power.target is Target.TOUCH and power.hit is not None and whom:
            deed = power_events.TOUCHES_WITH
        else:
            thrown = power.hit is not None or power.spreads
            deed = power_events.LOOSES if thrown and power.hostile else power_events.USES
        ref.report(deed, self.me, whom, power)

    def _deliver(self, ref: Referee, use: Use) -> bool:
        melee, me, power, subject = self.melee, self.me, self.power, self.subject
        if power.hostile and self.aim != me.at and not is_held(melee, me):
            me.facing = bearing(me.at, self.aim, me.facing)
        use.origin, centre = me.at, NOWHERE
        if power.spreads:
            spread = place_area(ref, use, subject, self.action, self.radius, self.aim)
            worked, centre = affect_area(ref, use, spread) or power.lingers, spread.aim
        elif power.hit is None or subject is me or strike_one(ref, use, subject, self.action):
            worked = use.land(ref, subject)
            note_treatment(power, subject)
        else:
            if power.target is Target.TOUCH and self.is_in_hand:  # a touch is spent by touching
                me.revise_powers().casting = self.begun
            return False
        if worked:
            use.report_notes(ref)
        if worked or use.subjects:
            self._keep_on(use, centre)
        return worked

    def _keep_on(self, use: Use, centre: Hex) -> None:
        melee, me, power = self.melee, self.me, self.power
        if power.lingers or (power.is_kept_on and (use.subjects or power.is_left_to_the_gm)):
            upkeep = price_of_upkeep(power, self.points, self.radius, self.subject)
            turns = melee.turns_for(me, power.lasts)
            if power.lingers:
                keep(melee, me, Kept(power, self.points, upkeep, turns, (), centre, self.radius))
            else:
                keep(melee, me, Kept(power, self.points, upkeep, turns, tuple(use.subjects)))
