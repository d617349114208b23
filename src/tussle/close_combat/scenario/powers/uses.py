"""The powers that can be used only so often, and the uses that are already spent."""

from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.errors import Place
from tussle.core.spelling import key_in, lookup


def counted_powers(me: Fighter) -> dict[str, int]:
    """The number of uses of each of the fighter's powers and follow-ups that has a limit."""
    weapons = [attack for each in me.wielded + me.stowed for attack in each.type.attacks]
    follow_ups = [attack.follow_up_power for attack in me.sheet.body_attacks + weapons]
    return {each.name: each.uses for each in (*me.sheet.powers, *follow_ups) if each and each.uses}


def start_spent(melee: Melee, me: Fighter, form: FighterForm, place: Place) -> None:
    """Apply what the fighter spent earlier in the day, and the spells that treated him."""
    if not (form.used or form.treated or form.reserve_spent):
        return
    counted, used = counted_powers(me), list[str]()
    for word, times in form.used.items():
        name = lookup(word, counted, "power with uses called", (*place, "used", word))
        used += [name] * min(times, counted[name])
    known = [power.name for each in melee.fighters for power in each.sheet.powers]
    treated = [key_in(known, word) for word, times in form.treated.items() for _ in range(times)]
    state = me.revise_powers()
    state.used, state.treated = tuple(sorted(used)), tuple(sorted(treated))
    state.reserve_spent = form.reserve_spent
