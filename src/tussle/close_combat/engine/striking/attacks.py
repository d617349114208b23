"""The verbs that strike, and which of a fighter's attacks each one means."""

from typing import Final, final

from tussle.close_combat.engine.state.action import (
    ALL_OUT,
    BRACED,
    ON_THE_MOVE,
    TWO_WEAPONS,
    Action,
)
from tussle.close_combat.engine.state.body import JAWS, TORSO
from tussle.close_combat.engine.state.fighter import Fighter, attacks_of
from tussle.close_combat.engine.state.gear import MOST_SINGLE_SHOTS, Attack, Motion
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.striking.missiles import (
    improvised_throws,
    most_shots,
)
from tussle.close_combat.engine.striking.strike_verb import STRIKE_MANNERS, Strike


@final
class Bite(Strike):
    """The verb for a bite. It also means fangs or a beak, which are listed by their own names."""

    takes: tuple[str, ...] = ("location", "item")

    def means(self, attack: Attack, action: Action) -> bool:
        return attack.part == JAWS and attack.missile is None

    def forms(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        return super().forms(melee, me, foe) if self.name in me.sheet.natural else []


class WithAnything(Strike):
    """A verb that names a weapon, or a natural attack that has no verb of its own."""

    takes: tuple[str, ...] = ("location", "item", "mode")

    def lists(self, attack: Attack) -> bool:
        """Whether the menu lists the attack under this verb."""
        raise NotImplementedError

    def means(self, attack: Attack, action: Action) -> bool:
        return self.lists(attack)

    def forms(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        actions: dict[tuple[str, str], Action] = {}
        for attack in attacks_of(me) + improvised_throws(me):
            if self.lists(attack):
                action = action_for(attack, foe.index)
                actions[action.item, action.mode] = action
        forms = list(actions.values())
        if me.aim_part is not TORSO and me.aim_at == foe.index and self is not ATTACK:
            aimed = [each.copy() for each in forms]
            for each in aimed:
                each.location = me.aim_part
            forms = aimed + forms
        return forms or [Action(self, foe.index)]


@final
class AttackWith(WithAnything):
    aliases: tuple[str, ...] = ("strike", "hit")
    manners: tuple[int, ...] = (*STRIKE_MANNERS, TWO_WEAPONS, BRACED)
    lacking = "{me} has no weapon in hand that can do that."

    def means(self, attack: Attack, action: Action) -> bool:
        if attack.weapon is None:
            return attack.listed or len(action.item) > 0
        return attack.motion is not Motion.THROW

    def lists(self, attack: Attack) -> bool:
        own_verb = attack.weapon is None and attack.name in _OWN_VERBS
        return attack.missile is None and not own_verb

    def forms(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """Leave out a bare `attack` that would only repeat a listed shot or bite."""
        actions = super().forms(melee, me, foe)
        repeats = not actions[0].item and self.chosen(melee, me, foe, actions[0]) is not None
        return [] if repeats else actions


@final
class Shoot(WithAnything):
    aliases: tuple[str, ...] = ("fire at", "fire", "breathe fire", "breathe", "spit")
    takes: tuple[str, ...] = ("location", "item", "shots")
    manners: tuple[int, ...] = (*STRIKE_MANNERS, TWO_WEAPONS, BRACED)
    extra = False
    calm = True
    lacking = "{me} has nothing in hand to shoot with."

    def lists(self, attack: Attack) -> bool:
        return attack.motion is Motion.SHOT

    def forms(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """A single shot with each weapon, and the longest burst of one that fires bursts."""
        actions = super().forms(melee, me, foe)
        for single in actions[:]:
            attack = self.chosen(melee, me, foe, single)
            if attack is not None and most_shots(melee, me, attack) > MOST_SINGLE_SHOTS:
                actions.append(single.copy())
                actions[-1].shots = most_shots(melee, me, attack)
        return actions


@final
class ThrowWeapon(WithAnything):
    aliases: tuple[str, ...] = ("hurl", "toss")
    takes: tuple[str, ...] = ("location", "item")
    manners: tuple[int, ...] = (ALL_OUT, ON_THE_MOVE)
    extra = False
    calm = True
    lacking = "{me} has no such weapon in hand to throw."

    def repertoire(self, me: Fighter, action: Action) -> list[Attack]:
        """Unless a weapon is named, those that are made for throwing come first."""
        throws = [attack for attack in attacks_of(me) if self.lists(attack)]
        return throws + improvised_throws(me) if action.item or not throws else throws

    def lists(self, attack: Attack) -> bool:
        return attack.motion is Motion.THROW


ATTACK: Final = AttackWith("attack", "weapons")
SHOOT: Final = Shoot("shoot", "missiles")
THROW_WEAPON: Final = ThrowWeapon("throw weapon", "thrown-weapons")
PUNCH: Final = Strike("punch", "punch")
KICK: Final = Strike("kick", "kick")
KNEE: Final = Strike("knee", "dirty-attacks")
BITE: Final = Bite("bite", "dirty-attacks")
SCRATCH: Final = Strike("scratch", "dirty-attacks")
_OWN_VERBS: Final = {verb.name: verb for verb in [PUNCH, KICK, KNEE, BITE, SCRATCH]}


def action_for(attack: Attack, target: int) -> Action:
    """The action that names this attack, as it is listed."""
    if attack.weapon is None and attack.missile is None:
        if (own_verb := _OWN_VERBS.get(attack.name)) is not None:
            return Action(own_verb, target)
    if attack.missile is not None:
        verb = THROW_WEAPON if attack.motion is Motion.THROW else SHOOT
        return Action(verb, target).using(attack.source)
    action = Action(ATTACK, target).using(attack.source)
    action.mode = "" if attack.weapon is None else attack.name
    return action
