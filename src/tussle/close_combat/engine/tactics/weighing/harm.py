"""What harm is worth, as a share of the victim's defeat."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from tussle.close_combat.engine.mechanics.contests import health
from tussle.close_combat.engine.mechanics.wounding.pain import STUN, can_faint
from tussle.close_combat.engine.state.body import HANDS, LEGS, Location
from tussle.close_combat.engine.state.conditions import REELING
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.traits import DOES_NOT_BREATHE, REGENERATION
from tussle.close_combat.engine.tactics.weighing.chances import success
from tussle.close_combat.engine.tactics.weighing.judgement import Judgement
from tussle.close_combat.engine.tactics.weighing.wounds import Wound
from tussle.core.referee import Referee

_A_LONG_FIGHT: Final = 8  # turns, for what a foe regenerates
_A_SPARE_LIMB: Final = 0.25  # of the worth of one that he needs


@final
@mypyc_attr(acyclic=True)
class Victim:
    """A fighter of a sketch, and what it will take to stop him.

    One who is to be `spared` is wanted alive, so a wound that may kill him is worth little.
    """

    def __init__(self, ref: Referee, fighter: Fighter, judgement: Judgement, spared: bool) -> None:
        self._ref: Final = ref
        self._fighter: Final = fighter
        self._judgement: Final = judgement
        self._spared: Final = spared
        self._hardy = self._endurance = 0.0  # until some harm is weighed

    def _size_up(self) -> None:
        if not self._endurance:
            self._hardy = success(health(self._ref, STUN, self._fighter).value)
            self._endurance = endurance(self._fighter, self._hardy)

    def share_of_wound(self, wound: Wound, location: Location) -> float:
        """For a blow, whose stun, fall and crippling the search does not follow."""
        self._size_up()
        foe, judgement = self._fighter, self._judgement
        harm = wound.injury / self._endurance
        if not foe.has(REELING):
            harm += wound.stuns * (judgement.stun + judgement.lasting_stun * (1 - self._hardy))
        if foe.posture.upright:
            harm += wound.fells * judgement.fall
        if location.limb & ~foe.crippled:
            armed = location.limb & HANDS and foe.weapon_in(location.limb) is not None
            needed = armed or location.limb == LEGS
            harm += wound.cripples * judgement.needed_limb * (1.0 if needed else _A_SPARE_LIMB)
        ends = min(wound.ends, 1.0)
        share = ends + max(0.0, wound.hurts - ends) * min(1.0, harm / max(wound.hurts, 1e-9))
        if wound.ablates:  # the DR that he has left must be got through, as his hit points must
            dr_left = sum(foe.sheet.ablative.values()) - sum(foe.ablated)
            share += (1 - share) * wound.ablates / (self._endurance + dr_left)
        return min(share, 1.0) * self._mercy(wound.injury / wound.hurts if wound.hurts else 0.0)

    def share_of_change(self, after: Fighter, choked: bool) -> float:
        """For a trial, which has left him as `after` is. Healing is a share below 0."""
        sheet, injury = after.sheet, self._fighter.hp - after.hp
        if not injury and not choked and not after.beaten:
            return 0.0
        self._size_up()
        share = 1.0 if after.beaten else injury / self._endurance
        if choked and not sheet.has(DOES_NOT_BREATHE):  # his breath must go, and then his strength
            share += 1 / max(sheet.edition.wounds.held_breath(sheet) + sheet.fp, 1)
        return min(share, 1.0) * self._mercy(float(injury))

    def _mercy(self, injury: float) -> float:
        if not self._spared:
            return 1.0
        overkill = max(0.0, injury - self._fighter.hp / 2)
        return max(0.02, 1 - overkill / max(self._fighter.sheet.ht, 1))


def endurance(fighter: Fighter, hardy: float) -> float:
    """The injury that it will take to stop him. The hardy fight on well below no hit points."""
    sheet = fighter.sheet
    left = float(fighter.hp - sheet.edition.wounds.dead_at(sheet))
    if can_faint(fighter):
        left = min(left, fighter.hp + sheet.ht * (0.3 + hardy * hardy * hardy))
    if sheet.yields_at is not None:
        left = min(left, float(fighter.hp - sheet.yields_at))
    return max(left, 2.0) + sheet.level(REGENERATION) * _A_LONG_FIGHT
