"""Which of a foe's weapons an action is aimed at, when he may have one in each hand."""

from typing import Final

from tussle.close_combat.engine.grappling.grapples import OnHeldFoe
from tussle.close_combat.engine.state.action import Action
from tussle.close_combat.engine.state.body import LOCATIONS, MAIN_HAND, OFF_HAND
from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.gear import Weapon
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.errors import IllegalActionError

UNARMED: Final = "{foe} has no weapon in hand."
_NOT_IN_HAND: Final = "{foe} has no such weapon in hand."
_ARMS: Final = {MAIN_HAND: "arm", OFF_HAND: "off arm"}


def weapons_named(foe: Fighter, item: str) -> list[Weapon]:
    """The wielded weapons that have this name, or are in this limb. Harmless things come last."""
    limb = LOCATIONS[item].limb if item in LOCATIONS else 0
    named = [each for each in foe.wielded if item in ("", each.name) or each.hands & limb != 0]
    if len(named) > 1:
        named.sort(key=lambda weapon: not weapon.type.attacks)
    return named


class AtWeapon(OnHeldFoe):
    """A verb that is aimed at one of the foe's weapons: the one named, or else the first to suit.

    The action's item is the name of the weapon, or of the arm or hand that holds it.
    """

    group = "grabs"
    takes: tuple[str, ...] = ("item", "grip")

    def suits_the_holds(self, melee: Melee, me: Fighter, foe: Fighter, weapon: Weapon) -> bool:
        """Whether the fighter's holds suit this weapon, which makes it the default choice."""
        raise NotImplementedError

    def objection(
        self, melee: Melee, me: Fighter, foe: Fighter, action: Action, weapon: Weapon
    ) -> str | None:
        """Why the action cannot be aimed at this weapon."""
        raise NotImplementedError

    def offers(self, melee: Melee, me: Fighter, foe: Fighter) -> list[Action]:
        """One action for each of the foe's weapons. Two of one name are told apart by the arm."""
        if len(foe.wielded) < 2:
            return [Action(self, foe.index)]
        names = [weapon.name for weapon in foe.wielded]
        if "grip" in self.takes and len(set(names)) < len(names):
            names = [_ARMS.get(weapon.hands, weapon.name) for weapon in foe.wielded]
        return self.for_each(names, foe.index)

    def refusal(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> str | None:
        if not foe.wielded:
            return UNARMED
        if not weapons_named(foe, action.item):
            return _NOT_IN_HAND
        return self.objection(melee, me, foe, action, self.meant(melee, me, foe, action))

    def meant(self, melee: Melee, me: Fighter, foe: Fighter, action: Action) -> Weapon:
        """The first named weapon that the rule allows, or else the likeliest one."""
        named = weapons_named(foe, action.item)
        if not named:
            raise IllegalActionError(f"That cannot be forced: {foe} has no such weapon in hand.")
        named = [each for each in named if self.suits_the_holds(melee, me, foe, each)] or named
        for weapon in named if len(named) > 1 else []:
            if self.objection(melee, me, foe, action, weapon) is None:
                return weapon
        return named[0]
