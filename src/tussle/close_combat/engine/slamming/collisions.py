"""What follows when a slam connects: who falls, and how they land."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.contests import forceful, health, nimble, weight_steps
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.rolls import (
    CRITICAL,
    FUMBLE,
    GRADED,
    SUCCESS,
    damage_roll,
    roll_damage,
    succeeds,
    success_roll,
)
from tussle.close_combat.engine.mechanics.wounding.injury import wound
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import (
    CRAWLING,
    KNEELING,
    LEGS,
    MAIN_HAND,
    OFF_HAND,
    PRONE,
    STANDING,
    TORSO,
)
from tussle.close_combat.engine.state.conditions import SURPRISED, TOTALLY_SURPRISED, UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import CRUSH
from tussle.close_combat.engine.state.hexes import Arc, arc
from tussle.close_combat.engine.state.holds import grapple_on, side_of
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.sheet import ACROBATICS, BRAWLING, SPORT, SUMO, WRESTLING
from tussle.core.dice import dice
from tussle.core.referee import Referee
from tussle.core.scores import Reading, Roll, Score

SLAMMING: Final = WRESTLING | BRAWLING | SPORT | SUMO
KEEPING_FEET: Final = success_roll("to stay standing", "falling", "balance")
LANDING: Final = success_roll("to land well", "falling", "balance")
BAD_LANDING: Final = damage_roll("for a bad landing", "falling")
SPRAIN: Final = success_roll("not to sprain anything", "falling", "health")
WHICH_LIMB: Final = Roll(
    "for the limb: 1 and 2 are arms, 3 and 4 legs", "falling", "chance", dice(4)
)


@final
class _ArmOrLeg(Reading):
    def of(self, total: int, score: int) -> int:
        return MAIN_HAND if total == 1 else OFF_HAND if total == 2 else LEGS


_ARM_OR_LEG: Final = _ArmOrLeg()


def tens_of_mph(yards_a_second: int) -> int:
    return yards_a_second * 2045 // 10_000


@final
class Collision:
    """A slam, from the moment that the slammer is in the foe's hex.

    It holds no reference to the melee, since collecting such cycles would slow the odds.
    """

    def __init__(self, melee: Melee, me: Fighter, foe: Fighter, hexes: int) -> None:
        self._settings: Final = melee.settings
        self.me: Final = me
        self.foe: Final = foe
        self.side: Final = side_of(melee, me, foe)
        self.heading: Final = me.facing
        self.yards_a_second: Final[int] = max(me.yards_run, hexes)
        self.foe_ran: Final[int] = foe.yards_run  # kept, since a fall resets the foe's own count
        self.foe_heading: Final = foe.heading
        # The foe's run adds to the impact only if it was toward the slammer.
        self.foe_closing: Final = self.foe_ran if arc(foe.heading, me.half) is Arc.FRONT else 0
        self.flying = False
        self.tackle = False
        self.held = False  # the tackler had hold of the foe when they rolled to fall
        self._was_standing: Final = me.posture is STANDING
        self._foe_was_standing: Final = foe.posture is STANDING

    def key(self) -> tuple[object, ...]:
        return (
            self.me.index, self.foe.index, self.side, self.heading, self.yards_a_second,
            self.foe_ran, self.foe_heading, self.foe_closing, self.flying, self.tackle, self.held,
            self._was_standing, self._foe_was_standing,
        )  # fmt: skip

    def add_rows(self, score: Score, fighter: Fighter) -> Score:
        """The rows of both the roll to stay up and the contest for knockback."""
        slammer = fighter.index == self.me.index
        other = self.foe if slammer else self.me
        over, under = weight_steps(fighter, other, 25), weight_steps(other, fighter, 25)
        score.add(over, "over the foe's weight, per 25 lb", "falling", other.name)
        if self._settings.slam_mass:
            score.add(-under, "under the foe's weight, per 25 lb", "falling", other.name)
        if (self.yards_a_second if slammer else self.foe_closing) > 1:
            score.add(2, "running at the foe", "falling")
        if fighter.sheet.legs > 2:
            score.add((fighter.sheet.legs - 2) // 2 * 2, "extra legs", "falling")
        if fighter.shield and fighter.sheet.shield_bonus >= self._settings.medium_shield:
            score.add(2, "shield", "falling")
        if slammer and self.side is Arc.SIDE:
            score.add(2, "from the side", "falling")
        elif slammer and self.side is Arc.REAR:
            score.add(4, "from behind", "falling")
        tens = tens_of_mph(self.yards_a_second if slammer else self.foe_ran)
        score.add(min(0, 1 - tens), "per 10 mph over 10", "falling")
        if not (self._was_standing if slammer else self._foe_was_standing):
            score.add(-2, "not standing", "falling")
        if fighter.has(TOTALLY_SURPRISED):
            score.add(-4, "fully surprised", "falling")
        elif fighter.has(SURPRISED):
            score.add(-2, "partly surprised", "falling")
        if fighter.has(UNAWARE):
            score.add(-2, "did not see it coming", "falling")
        if fighter.sheet.legs == 1 or fighter.crippled & LEGS:
            score.add(-4, "one good leg", "falling")
        return score

    def roll_to_fall(self, ref: Referee, melee: Melee) -> tuple[bool, bool]:
        """Roll whether the slammer and the foe fall. A tackler goes down with the foe he holds."""
        me, foe = self.me, self.foe
        held = self.held = grapple_on(melee, me, foe) is not None
        i_fall = self.flying or self._falls(ref, melee, me)
        foe_falls = self._falls(ref, melee, foe)
        if self.flying:
            ref.report(events.MUST_COME_DOWN, me)
            fall(ref, melee, me, PRONE)
        elif i_fall or (held and foe_falls):
            if not i_fall:
                ref.report(events.GOES_DOWN_TOO, me, foe)
            _land(ref, melee, me, done=True)
        if foe_falls:
            # a foe who falls alone may still have to dodge a trample
            _land(ref, melee, foe, done=i_fall or held)
        return i_fall, foe_falls

    def _falls(self, ref: Referee, melee: Melee, fighter: Fighter) -> bool:
        if not fighter.active or fighter.posture.lying:
            return True
        score = self.add_rows(forceful(ref, melee, KEEPING_FEET, fighter, SLAMMING, LEGS), fighter)
        if self.flying:
            score.add(-2 if self.side is Arc.FRONT else -6, "flying tackle", "flying-tackle")
        return not succeeds(ref, score)


def _land(ref: Referee, melee: Melee, fighter: Fighter, done: bool) -> None:
    """Roll how a fighter lands: kneeling, crawling, prone, or prone and hurt.

    `done` means that he will not use his limbs again in this action, so a sprain cannot affect it.
    """
    if not fighter.active or fighter.posture.lying:
        fall(ref, melee, fighter, PRONE)
        return
    result = ref.roll(nimble(ref, melee, LANDING, fighter, ACROBATICS, LEGS), GRADED)
    posture = KNEELING if result == CRITICAL else CRAWLING if result == SUCCESS else PRONE
    fall(ref, melee, fighter, posture if posture.index > fighter.posture.index else fighter.posture)
    if result == FUMBLE:
        ref.report(events.LANDS_BADLY, fighter)
        damage = roll_damage(ref, ref.score(BAD_LANDING, fighter.name, -4, "a bad landing"))
        wound(ref, melee, fighter, damage, CRUSH, TORSO)
        matters = ref.looks_ahead or not done
        if matters and fighter.active and not succeeds(ref, health(ref, SPRAIN, fighter)):
            limb = ref.roll(ref.score(WHICH_LIMB, fighter.name, 0, ""), _ARM_OR_LEG)
            if not limb & (fighter.sheet.hands | (LEGS if fighter.sheet.legs else 0)):
                return
            fighter.sprained |= limb
            ref.report(events.SPRAINS, fighter, part="a leg" if limb == LEGS else "an arm")
