"""Carrying a side on to the next fight, as scenario entries or straight into its scene."""

from collections import Counter
from collections.abc import Sequence

from tussle.close_combat.engine.mechanics.ending import judge
from tussle.close_combat.engine.mechanics.gripping import take_hands_off
from tussle.close_combat.engine.mechanics.movement.relocating import relocate
from tussle.close_combat.engine.mechanics.wounding.fates import put_out
from tussle.close_combat.engine.recovery.gathering import take_one
from tussle.close_combat.engine.recovery.healing import can_go_on
from tussle.close_combat.engine.recovery.limbs import days_to_mend
from tussle.close_combat.engine.state import layers
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import Kind, Weapon, WeaponType
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.lasting import FRESH, PowerState
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.published import limb_names
from tussle.close_combat.engine.state.sheet import UNARMED
from tussle.close_combat.engine.turns import has_upkeep
from tussle.close_combat.fields import carry_fields
from tussle.close_combat.scenario.gear.attacks import form_of
from tussle.close_combat.scenario.gear.catalogue import shipped, standard_weapon
from tussle.close_combat.scenario.gear.forms import WeaponForm
from tussle.close_combat.scenario.powers.uses import counted_powers
from tussle.close_combat.scenario.schema import CloseCombatScenario, FighterForm
from tussle.close_combat.scenario.setup import bring_in, set_up
from tussle.close_combat.scenario.starting import in_hands, set_rounds, start_hurt
from tussle.core.referee import Referee
from tussle.core.ruleset import CarriedKeys
from tussle.core.spelling import fold

CARRIED = CarriedKeys(
    condition=(
        "wounds", "fatigue", "dr_lost", "crippled", "maimed", "mending", "dying", "unconscious",
        "treated", "reserve_spent",
    ),
    place=("plan", "at", "facing", "posture", "speed", "surprise", "unaware", "stunned", "goal"),
    conduct=("tactics", "orders", "priorities", "yields_at", "yields_when"),
    house_rules=("rulings", "base"),
    definitions=("trait", "power"),
    rounds=("rounds", "used"),
    weapons=("wields", "carries"),
    remarks=("left_out", "omissions", "alerts"),
)  # fmt: skip


def survivor(
    scenario: CloseCombatScenario, entry: FighterForm, melee: Melee, fighter: int
) -> FighterForm | None:
    """The fighter's entry for another fight. Gear that is not standard is written out in full."""
    me = melee.fighters[fighter]
    if not can_go_on(me):
        return None
    gear = {"wields": entry.wields, "carries": entry.carries}
    listed = {key: [bring_in(melee, each) for each in given] for key, given in gear.items()}
    held, stowed = _arranged(me, listed["wields"])
    knuckles = {key: [each for each in listed[key] if each.kind is Kind.KNUCKLES] for key in listed}
    armour = {fold(each.name): each for each in scenario.armor}
    dr_lost = [
        layers.dr_lost(me, position) for position in me.sheet.ablative if layers.wears(me, position)
    ]
    now = {
        "side": me.sheet.side,
        "wounds": max(0, me.sheet.hp - me.hp + me.power_state.lent),
        "fatigue": me.fatigue,
        "dr_lost": dr_lost if any(dr_lost) else None,
        "used": {name: n for name in counted_powers(me) if (n := me.power_state.used.count(name))},
        "treated": dict(Counter(me.power_state.treated)),
        "reserve_spent": me.power_state.reserve_spent,
        "crippled": limb_names(me.crippled & ~me.maimed),
        "maimed": limb_names(me.crippled & me.maimed),
        "mending": days_to_mend(me),
        "unconscious": me.fate is Fate.UNCONSCIOUS,
        "dying": me.fate is Fate.DYING,
        "wields": [_written(each) for each in held + knuckles["wields"]],
        "carries": [_written(each) for each in stowed + knuckles["carries"]],
        "rounds": {form_of(each).name: left for each, left in _rounds(me).items()},
        "shield": entry.shield if me.shield else None,
        "db": entry.db if me.shield else None,
        "parry": _parries_left(entry, me),
        "wears": [
            armour.get(fold(each), each) if isinstance(each, str) else each
            for position, each in enumerate(entry.wears)
            if layers.wears(me, position)
        ],
    }
    return entry.but(**{key: value or None for key, value in now.items()})


def _parries_left(entry: FighterForm, me: Fighter) -> int | dict[str, int] | None:
    """The printed Parry with each weapon that the fighter still has, and with bare hands."""
    printed = me.sheet.printed_parries
    names = {each.name: form_of(each.type).name for each in (*me.wielded, *me.stowed)}
    names[UNARMED] = UNARMED
    kept = {names[name]: score for name, score in printed.items() if name in names}
    return entry.parry if len(kept) == len(printed) else kept


def refitted(party: CloseCombatScenario, entry: FighterForm) -> FighterForm:
    """The entry, keeping rounds and uses only for weapons and powers that it still has."""
    full = entry.but(**dict.fromkeys(("rounds", "used", *CARRIED.conduct)))
    me = set_up(party.with_entries([full])).fighters[0]
    ranged = (each.type for each in (*me.wielded, *me.stowed) if each.type.ranged)
    most = {fold(form_of(kind).name): kind.shots or 1 for kind in ranged}
    rounds = {name: left for name, left in entry.rounds.items() if left < most.get(fold(name), 0)}
    counted = set(map(fold, counted_powers(me)))
    used = {name: times for name, times in entry.used.items() if fold(name) in counted}
    return entry.but(rounds=rounds or None, used=used or None)


def carry(finished: Melee, melee: Melee, side: str) -> None:
    """Carry a side into a scene, as `set_up` would from their `survivor` entries."""
    for was in finished.fighters:
        if was.sheet.side == side and was.name in melee.names:
            _carry_one(was, melee, melee.fighters[melee.names.index(was.name)])
    judge(melee)
    if has_upkeep(melee, melee.fighters[melee.actor]):
        melee.ready = False


def _carry_one(was: Fighter, melee: Melee, me: Fighter) -> None:
    carry_fields(was, me)
    if (spent := was.power_state) is not FRESH:
        state = me.power_state = PowerState()
        state.used, state.treated = spent.used, spent.treated
        state.reserve_spent = spent.reserve_spent
    me.hp, me.maimed = min(was.hp - spent.lent, me.sheet.hp), me.maimed & was.crippled
    if was.fate is not None and not can_go_on(was):
        me.wielded = me.stowed = ()
        put_out(Referee(), melee, me, was.fate)
        relocate(Referee(), melee, me, NOWHERE, me.facing)
        return
    me.shield = was.shield
    wanted = [weapon.type for weapon in me.wielded]
    me.wielded = tuple(_brought_in(melee, each) for each in was.wielded)
    me.stowed = tuple(_brought_in(melee, each) for each in was.stowed)
    (held, stowed), rounds = _arranged(me, wanted), _rounds(me)
    me.wielded, me.stowed = in_hands(me, held), tuple(each.one() for each in stowed)
    for each, left in rounds.items():
        set_rounds(me, each, left)
    take_hands_off(Referee(), melee, me, was.crippled)
    start_hurt(melee, me, was.crippled, None if was.conscious else was.fate)


def _arranged(
    me: Fighter, wanted: Sequence[WeaponType]
) -> tuple[list[WeaponType], list[WeaponType]]:
    """The weapons to hold and to stow. If he has none of `wanted`, he keeps hold of his first."""
    weapons = [*me.wielded, *me.stowed]
    held = [each for each in wanted if take_one(weapons, each)]
    if not held and me.wielded and not (me.shield and me.wielded[0].type.two_handed):
        held = [weapons.pop(0).type]
    return held, sorted((weapon.type for weapon in weapons), key=lambda each: form_of(each).name)


def _rounds(me: Fighter) -> dict[WeaponType, int]:
    """For each type of weapon that is not full, the fewest rounds in any of that type."""
    rounds: dict[WeaponType, int] = {}
    for weapon in (*me.wielded, *me.stowed):
        kind = weapon.type
        if kind.ranged and (weapon.fired if kind.shots else weapon.unready and weapon.reloads):
            left = max(0, kind.shots - weapon.fired)
            rounds[kind] = min(left, rounds.get(kind, left))
    return rounds


def _brought_in(melee: Melee, weapon: Weapon) -> Weapon:
    """A weapon from the last fight, as it is in this one."""
    attacks = weapon.type.attacks
    type = bring_in(melee, form_of(weapon.type), attacks[0].follow_up_power if attacks else None)
    return type.one(weapon.hands, weapon.unready, weapon.fired)


def _written(kind: WeaponType) -> str | WeaponForm:
    form = form_of(kind)
    standard = form.name in shipped()["weapon"] and standard_weapon(form.name) == form
    return form.name if standard else form
