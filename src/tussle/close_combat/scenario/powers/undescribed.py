"""The powers whose effects are unknown, and which of those could matter in a fight."""

import re
from collections.abc import Iterator

from tussle.close_combat.scenario.powers.catalogue import PowerCatalogue, with_usual_figures
from tussle.close_combat.scenario.powers.forms import PowerForm
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm
from tussle.core.spelling import fold

_TOO_SLOW = 10  # seconds of casting
# The first words of spells that inform, feed, light, mend or travel.
_PEACEFUL = (
    r"(seek|sense|detect|identify|analy[sz]e|know|find|tell|test|read|see secrets|history|measure"
    r"|trace|seeker|pathfinder|divination|purify|preserve|prepare|cook|clean(sing)?|continual"
    r"|restor(e|ation)|instant (restoration|regeneration)|regeneration|recover energy|repair|rejoin"
    r"|cure disease|stop bleeding|lockmaster|magelock|enchant|gift of|(lend|borrow) language"
    r"|truthsayer|create (food|water|air|earth|plant))\b|(light|sound|voices|aura|colors|dye)$"
)


def is_for_a_fight(power: PowerForm) -> bool:
    """False for a spell that is too slow for one, or whose name shows another purpose."""
    peaceful = power.is_spell and re.match(_PEACEFUL, fold(power.name))
    return power.seconds < _TOO_SLOW and not peaceful


def undescribed(scenario: CloseCombatScenario) -> Iterator[tuple[FighterForm, list[PowerForm]]]:
    """Each entry that has powers whose effects are left to the GM, with those powers."""
    catalogue = PowerCatalogue(scenario.power, ())
    for entry in scenario.fighter:
        powers = []
        for given in entry.powers:
            power = with_usual_figures(catalogue.stated(given))
            # A note by the GM counts as a description, but a note from a sheet does not.
            own = not isinstance(given, str) and given.from_sheet and power.effects == given.effects
            if not power.effects or (own and all(each.note for each in power.effects)):
                powers.append(power)
        if powers:
            yield entry, powers
