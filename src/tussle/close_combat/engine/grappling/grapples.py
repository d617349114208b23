"""Taking hold, adding a hand, clinching and letting go."""

from typing import Final, final

from tussle.close_combat.engine.mechanics.blows import add_aim, add_all_out
from tussle.close_combat.engine.mechanics.contests import (
    GRAPPLING,
    add_extra_arms,
    add_top,
    better,
    nimble,
    or_technique,
    start_score,
    struggle,
)
from tussle.close_combat.engine.mechanics.gripping import (
    forget_holds,
    held_part,
    take_hands_off,
    take_hold,
)
from tussle.close_combat.engine.mechanics.movement.closing import close_in, grip_refusal
from tussle.close_combat.engine.mechanics.movement.relocating import set_posture
from tussle.close_combat.engine.mechanics.rolls import LOST, WON, succeeds, success_roll
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.action import ALL_OUT, CLINCH, ONE_HAND, Action, Verb
from tussle.close_combat.engine.state.body import (
    HANDS,
    HEAD,
    JAWS,
    KNEELING,
    LOCATIONS,
    NECK,
    SHIELD,
    TORSO,
    WEAPON,
    Location,
    first_of,
    one_of,
)
from tussle.close_combat.engine.state.conditions import UNAWARE
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.hands import (
    empty_hands,
    free_grip,
    grip_words,
    hands_on,
    is_occupied,
    working_hands,
)
from tussle.close_combat.engine.state.holds import (
    grapple_on,
    held_foe,
    hold_at,
    hold_on,
    is_clinched,
    is_nuisance,
    is_pinned,
    needed,
)
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.state.sheet import SUMO
from tussle.core.referee import Referee
from tussle.core.scores import Roll, Score

GRAPPLE_ROLL: Final = success_roll("to grapple", "grapple", "contest", "grapple")
SLIP: Final = success_roll("to avoid the grab", "grapple", "contest")
CLINCH_ROLL: Final = success_roll("in the clinch", "clinch", "contest")
GRABBING_SKILLS: Final = GRAPPLING | SUMO
NO_EMPTY_HAND: Final = "{me} has no empty hand to grab with."
TOO_SLIGHT: Final = "{foe} is far too strong or heavy for {me} to do that to."
NO_HOLD: Final = "{me} has no hold on {foe}. Grapple first."


def grab_score(
    ref: Referee,
    melee: Melee,
    roll: Roll,
    me: Fighter,
    foe: Fighter,
    skills: int = GRABBING_SKILLS,
    location: Location = TORSO,
) -> Score:
    score = nimble(ref, melee, roll, me, skills)
    add_aim(score, melee, foe, location)
    if location is NECK:
        score = or_technique(ref, melee, roll, me, "choke hold", score)
    if foe.posture.upright:
        score.add(3, "grabbing", "grapple")
    else:
        score.add(6, "the foe is down", "grapple")
    add_top(score, me, foe)
    return score


def grapple_score(ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Score:
    score = grab_score(ref, melee, GRAPPLE_ROLL, me, foe, GRABBING_SKILLS, action.location)
    add_extra_arms(score, hands_on(melee, me, foe) | grabbing_hands(melee, me, action))
    add_all_out(score, melee, me, action)
    return score


def slip_score(ref: Referee, melee: Melee, foe: Fighter, me: Fighter) -> Score:
    """The foe's score for avoiding any grab."""
    by_dodge = start_score(ref, SLIP, foe, foe.dodge, "Dodge")
    score = better(nimble(ref, melee, SLIP, foe, GRABBING_SKILLS), by_dodge)
    add_top(score, foe, me)
    return score


def lays_hands(
    ref: Referee, melee: Melee, mine: Score, me: Fighter, foe: Fighter, aim: str = ""
) -> bool:
    """Roll the contest for a grab. A foe who is unaware does not roll."""
    if foe.has(UNAWARE):
        holds = succeeds(ref, mine)
    else:
        theirs = slip_score(ref, melee, foe, me)
        holds = struggle(ref, melee, me, mine, foe, theirs, tie=LOST) == WON
    if not holds:
        ref.report(events.GRABS_AT, me, foe, part=aim)
    return holds


def get_to_grips(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    """Step into the foe's hex, and kneel if the foe is down."""
    close_in(ref, melee, me, foe, foe.at)
    _get_down_to(ref, melee, me, foe)


def _get_down_to(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> None:
    if me.posture.upright and not foe.posture.upright:
        set_posture(ref, melee, me, KNEELING)
        ref.report(events.KNEELS if me.sheet.body == "humanoid" else events.SINKS, me)


def grab_refusal(melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
    """Why the fighter cannot get an empty hand on the foe."""
    return grip_refusal(melee, me, foe, action) if empty_hands(melee, me) else NO_EMPTY_HAND


def grabbing_hands(melee: Melee, me: Fighter, action: Action) -> int:
    hands = free_grip(melee, me)
    return one_of(hands) if action.has(ONE_HAND) else hands


def seize(
    ref: Referee,
    melee: Melee,
    me: Fighter,
    foe: Fighter,
    hands: int,
    location: Location,
    traps: int = 0,
) -> Hold | None:
    """Take hold with hands, jaws or coils, going down to a foe who is down.

    With no hand to do it, as when the GM forces it, there is no hold.
    """
    if not hands:
        return None
    _get_down_to(ref, melee, me, foe)
    hold = take_hold(ref, melee, me, foe, hands, location, traps)
    if ref.explains:
        how = events.SEIZES if hold.grapples else events.SEIZES_GEAR
        grip = grip_words(hold) if hold.hands & HANDS else f"the {grip_words(hold)}"
        ref.report(how, me, foe, grip, held_part(hold))
    return hold


def grapple(
    ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action, traps: int = 0
) -> bool:
    get_to_grips(ref, melee, me, foe)
    held = grapple_on(melee, me, foe)
    if held is None or held.fresh:
        score = grapple_score(ref, melee, me, foe, action)
        if not lays_hands(ref, melee, score, me, foe, action.location.as_aim):
            return False
    hands = grabbing_hands(melee, me, action)
    return seize(ref, melee, me, foe, hands, action.location, traps) is not None


def clinch(ref: Referee, melee: Melee, me: Fighter, foe: Fighter) -> bool:
    """Roll for a clinch. The winner jams the loser's arms, if he has a hold or a free hand."""
    mine = nimble(ref, melee, CLINCH_ROLL, me, GRAPPLING)
    result = struggle(ref, melee, me, mine, foe, nimble(ref, melee, CLINCH_ROLL, foe, GRAPPLING))
    if result == WON:
        _jam(ref, melee, me, foe)
        return True
    ref.report(events.OUTDONE if result == LOST else events.FAILS_TO, me, foe, "clinch with")
    if result == LOST and not is_pinned(melee, foe):
        _jam(ref, melee, foe, me)
    return False


def _hold_to_jam(melee: Melee, me: Fighter, foe: Fighter) -> Hold | None:
    for hold in melee.holds:
        if hold.by is me and hold.on is foe and hold.grapples and not is_occupied(hold):
            if working_hands(melee, hold) & ~JAWS:
                return hold
    return None


def _jam(ref: Referee, melee: Melee, winner: Fighter, loser: Fighter) -> None:
    if is_nuisance(winner, loser):
        return
    hold = _hold_to_jam(melee, winner, loser) or seize(
        ref, melee, winner, loser, one_of(free_grip(melee, winner)), TORSO
    )
    if hold is not None:
        hold.clinch = True
        ref.report(events.JAMS if loser.sheet.hands else events.CLINCHES, winner, loser)


@final
class Grapple(Verb):
    """Take hold of a foe.

    Once the foe has had a turn in a one-handed hold, adding the other hand needs no roll. Adding it
    in the same place takes no time either.
    """

    name = "grapple"
    aliases: tuple[str, ...] = ("grab",)
    group = "holds"
    rule = "grapple"
    aim = "holds"
    takes: tuple[str, ...] = ("location",)
    manners: tuple[int, ...] = (ONE_HAND, ALL_OUT, CLINCH)
    strike = True
    extra = True
    grab = True

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return [Action(self, foe.index, part) for part in (TORSO, NECK, HEAD)]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if action.location.special:
            return "The eyes, nose, brain and vitals cannot be grabbed. Try the head or the torso."
        if action.location is WEAPON or action.location is SHIELD:
            return "Those have actions of their own: grab weapon {foe}, or grab shield {foe}."
        if action.has(CLINCH) and is_nuisance(me, foe):
            return TOO_SLIGHT
        if me.sheet.grips == JAWS:
            return "{me} takes hold only with the jaws, after a bite that hurts."
        return grip_refusal(melee, me, foe, action) if free_grip(melee, me) else NO_EMPTY_HAND

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = hold_at(melee, me, foe, action.location)
        melee.goes_on = hold is not None and not hold.fresh and not action.has(CLINCH)
        held = grapple(ref, melee, me, foe, action)
        if held and action.has(CLINCH):
            clinch(ref, melee, me, foe)
        return held


@final
class Clinch(Verb):
    name = "clinch"
    group = "holds"
    rule = "clinch"
    aim = "jams"

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.sheet.hands:
            return "{foe} has no arms to jam."
        if is_nuisance(me, foe):
            return TOO_SLIGHT
        if is_clinched(melee, foe):
            return "{foe} is in a clinch already."
        if not free_grip(melee, me) and _hold_to_jam(melee, me, foe) is None:
            return NO_EMPTY_HAND
        return grip_refusal(melee, me, foe, action)

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        get_to_grips(ref, melee, me, foe)
        return clinch(ref, melee, me, foe)


class OnHeldFoe(Verb):
    """A verb whose target, if none is named, is the foe that the actor holds."""

    group = "holds"

    def usual_target(self, melee: Melee, me: Fighter) -> Fighter | None:
        return held_foe(melee, me)


@final
class SecondHand(OnHeldFoe):
    name = "second hand"
    aliases: tuple[str, ...] = ("add hand",)
    preposition = "on"
    rule = "grapple"
    attack = False
    free = True

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        hold = hold_on(melee, me, foe)
        if hold is None:
            return NO_HOLD
        if not free_grip(melee, me):
            return NO_EMPTY_HAND
        return "{foe} must first have a turn to break free." if hold.fresh else None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        hold = needed(hold_on(melee, me, foe))
        hands = free_grip(melee, me)
        return seize(ref, melee, me, foe, hands, hold.location, hold.traps) is not None


@final
class Release(OnHeldFoe):
    """Let go of a foe: altogether, with one hand, or in one place."""

    name = "release"
    aliases: tuple[str, ...] = ("let go of", "let go")
    rule = "free-actions"
    takes: tuple[str, ...] = ("grip",)
    manners: tuple[int, ...] = (ONE_HAND,)
    attack = False
    free = True

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        places = [hold.location.name for hold in melee.holds if hold.by is me and hold.on is foe]
        if len(places) > 1:
            return [Action(self, foe.index), *self.for_each(places, foe.index)]
        return [Action(self, foe.index), Action(self, foe.index, TORSO, ONE_HAND)]

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if hold_on(melee, me, foe) is None:
            return "{me} has no hold on {foe}."
        if action.item and hold_at(melee, me, foe, LOCATIONS[action.item]) is None:
            return "{me} has no hold on {foe} there."
        if action.has(ONE_HAND) and first_of(hands := hands_on(melee, me, foe)) == hands:
            return "{me} is holding {foe} with only one hand."
        return None

    def perform(
        self, ref: Referee, melee: Melee, me: Fighter, foe: Fighter, action: Action
    ) -> bool:
        if action.item:
            hands = needed(hold_at(melee, me, foe, LOCATIONS[action.item])).hands
            ref.report(events.LOOSENS_GRIP, me, foe)
            take_hands_off(ref, melee, me, first_of(hands) if action.has(ONE_HAND) else hands)
        elif action.has(ONE_HAND):
            others = hands_on(melee, me, foe) & ~one_of(needed(hold_on(melee, me, foe)).hands)
            ref.report(events.FREES_A_HAND, me, foe)
            take_hands_off(ref, melee, me, first_of(others))
        else:
            forget_holds(melee, me, foe)
            ref.report(events.LETS_GO, me, foe)
        return True


GRAPPLE: Final = Grapple()
CLINCH_UP: Final = Clinch()
SECOND_HAND: Final = SecondHand()
RELEASE: Final = Release()
