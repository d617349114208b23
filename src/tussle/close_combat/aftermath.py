"""What can still be done once a fight is over: binding the beaten, which then takes no turns."""

from tussle.close_combat.engine.grappling.binding import BIND, binding_refusal, captor_of, tie_up
from tussle.close_combat.engine.mechanics.ending import judge_afresh
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.words.reading import parse
from tussle.core.errors import IllegalActionError
from tussle.core.game import GmAction, Scene
from tussle.core.referee import Referee
from tussle.core.spelling import fold


def offered(melee: Melee) -> list[GmAction]:
    """A binding action for each fighter on a losing side who could be bound."""
    losers = [each for each in melee.fighters if each.sheet.side != melee.winner]
    return [_binding(each) for each in losers if melee.ending and not _refusal(melee, each)]


def read(melee: Melee, text: str) -> GmAction | None:
    """The binding that these words ask for after the fight, or None if they ask for none."""
    begins = tuple(f"{word} " for word in (BIND.name, *BIND.aliases))
    if not melee.ending or not f"{fold(text)} ".startswith(begins):
        return None
    as_victor = melee.copy()
    as_victor.actor = next((each.index for each in melee.fighters if not each.beaten), melee.actor)
    captive = melee.fighters[parse(as_victor, text).target]
    if refusal := _refusal(melee, captive):
        raise IllegalActionError.worded(refusal, foe=captive.name)
    return _binding(captive)


def _refusal(melee: Melee, captive: Fighter) -> str | None:
    if refusal := binding_refusal(melee, captive):
        return refusal
    return None if captor_of(melee, captive) else "Nobody is left with a hand to bind {foe}."


def _binding(captive: Fighter) -> GmAction:
    def carry_out(ref: Referee, scene: Scene) -> bool:
        assert isinstance(scene, Melee)
        foe = scene.fighters[captive.index]
        ref.report(events.BINDS, captor_of(scene, foe), foe)
        tie_up(ref, scene, foe)
        judge_afresh(scene)
        return True

    return GmAction(f"{BIND.name} {captive}", captive.name, "binds", carry_out)
