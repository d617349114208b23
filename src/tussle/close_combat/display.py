"""A fight as front ends and programs see it."""

from tussle.close_combat.engine.mechanics.suffocation import BREATHS
from tussle.close_combat.engine.state.body import BOTH_HANDS, TORSO, count_hands
from tussle.close_combat.engine.state.fighter import NOBODY, PIN_TO_WIN, Fighter, Surprise
from tussle.close_combat.engine.state.gear import Damage, Harm
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, Arc
from tussle.close_combat.engine.state.holds import is_choked, is_pinned
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.state.published import limb_names, wields
from tussle.close_combat.saving import cell
from tussle.core.dice import spell_dice
from tussle.core.ruleset import Data
from tussle.core.views import Board, Card, Gauge, Link, Token


def profile(me: Fighter) -> Data:
    sheet = me.sheet
    return {
        "name": sheet.name,
        "side": sheet.side,
        "st": sheet.st,
        "dx": sheet.dx,
        "iq": sheet.iq,
        "ht": sheet.ht,
        "hp": sheet.hp,
        "weight_lb": _tidy(sheet.weight),
        "weight": _tidy(sheet.weight),
        "load": _tidy(sheet.load),
        "move": sheet.move,
        "dodge": sheet.dodge,
        "thrust": _dice(sheet.thrust),
        "swing": _dice(sheet.swing),
        "skills": dict(sheet.skills),
        "wields": wields(me),
        "shield": sheet.shield,
        "legs": sheet.legs,
        "hooves": sheet.hooves,
        "tactics": sheet.style.value,
    }


def card(melee: Melee, me: Fighter) -> Card:
    sheet = me.sheet
    gauges = [Gauge("HP", me.hp, sheet.hp)]
    if is_pinned(melee, me):
        gauges.append(Gauge("Seconds pinned", min(me.pinned_for, PIN_TO_WIN), PIN_TO_WIN))
    if is_choked(melee, me):
        gauges.append(Gauge("Breath", max(0, sheet.ht - me.breath // BREATHS), sheet.ht))
    if me.fatigue:
        gauges.append(Gauge("Fatigue", sheet.st - me.fatigue, sheet.st))
    skills = ", ".join(f"{name.title()} {level}" for name, level in _fighting_skills(me).items())
    pd, dr = me.pd(TORSO, Harm.CRUSHING) + me.shield, me.dr(TORSO, Harm.CRUSHING)
    details = {
        "Stats": f"ST {sheet.st}, DX {sheet.dx}, IQ {sheet.iq}, HT {sheet.ht}",
        "Weight": f"{sheet.weight:,.0f} lb"
        + (f" + {sheet.load:,.0f} carried" if sheet.load else ""),
        "Action": f"{me.move}, Dodge {me.dodge}",
        "Damage": f"thrust {_dice(sheet.thrust)}, swing {_dice(sheet.swing)}",
        "Skills": skills,
        "Armour": f"PD {pd}, DR {dr}" if pd or dr else "",
        "Carries": ", ".join(weapon.name for weapon in me.stowed),
        "Shock": f"-{me.pain + me.shock}" if me.active and me.pain + me.shock else "",
        "Next try at the pin": f"in {me.pin_wait} s" if me.pin_wait else "",
    }
    return Card(
        me.name,
        sheet.side,
        sheet.style.value + (" with priorities" if sheet.priorities else ""),
        me.beaten,
        tuple(_conditions(melee, me)),
        tuple(gauges),
        tuple((label, text) for label, text in details.items() if text),
    )


def _fighting_skills(me: Fighter) -> dict[str, int]:
    """An imported sheet may list dozens that no rule here reads."""
    used = {skill.name.lower() for skill in (*me.sheet.knacks, *me.sheet.weapon_skills.values())}
    return {name: level for name, level in me.sheet.skills.items() if name in used | {"shield"}}


def _conditions(melee: Melee, me: Fighter) -> list[str]:
    steadying = melee.steadying and melee.actor == me.index
    found = {
        str(me.fate): me.fate is not None,
        me.posture.name: me.at != NOWHERE,
        "stunned": me.stunned,
        "in shock": me.active and me.pain + me.shock > 0,
        "unaware": me.unaware,
        "surprised": me.surprise is not Surprise.NONE,
        "off balance": me.active and (me.off_balance or steadying),
        "all-out": me.active and me.all_out,
        "running": me.speed > 0,
        "cannot stop": me.overshoot > 0,
        "helping": me.spent,
        "shield": me.shield > 0 and not me.shield_unready,
        "shield unready": me.shield_unready,
        "brass knuckles": me.knuckles >= 2,
    }
    conditions = [word for word, true in found.items() if true]
    conditions += [f"{each} (unready)" if each.unready else each.name for each in me.wielded]
    conditions += [f"crippled {limb}" for limb in limb_names(me.crippled)]
    conditions += [f"sprained {limb}" for limb in limb_names(me.sprained)]
    if me.on_top_of != NOBODY:
        conditions.append(f"on top of {melee.names[me.on_top_of]}")
    for hold in melee.holds:
        if hold.on is me:
            conditions.append(f"{_grip(hold)[1]} by {hold.by}")
    return list(dict.fromkeys(conditions))


def _grip(hold: Hold) -> tuple[str, str]:
    for true, words in (
        (hold.garrote, ("garrotes", "garroted")),
        (hold.pin and hold.choke, ("pins and chokes", "pinned and choked")),
        (hold.pin and hold.lock, ("pins and locks", "pinned and locked")),
        (hold.pin, ("pins", "pinned")),
        (hold.choke, ("chokes", "choked")),
        (hold.lock, ("locks", "locked")),
        (hold.clinch, ("clinches", "clinched")),
    ):
        if true:
            return words
    return "holds", "held"


def spell_hands(hold: Hold) -> str:
    return "both hands" if hold.hands == BOTH_HANDS else "one hand"


def _link(hold: Hold) -> Link:
    side = {Arc.FRONT: "", Arc.SIDE: ", from the side", Arc.REAR: ", from behind"}[hold.side]
    text = f"{hold.by} {_grip(hold)[0]} {hold.on} by the {hold.location}, {spell_hands(hold)}{side}"
    return Link(hold.by.name, hold.on.name, count_hands(hold.hands), hold.pin, text)


def board(melee: Melee) -> Board:
    present = [fighter for fighter in melee.fighters if fighter.at != NOWHERE]
    tokens = tuple(
        Token(
            me.name,
            me.sheet.side,
            cell(me.at),
            DIRECTIONS[me.facing],
            me.posture.name,
            me.beaten,
            DIRECTIONS[me.half] if me.company else None,
            cell(me.second_hex) if me.posture.sprawled else None,
            None if me.on_top_of == NOBODY else melee.names[me.on_top_of],
        )
        for me in present
    )
    return Board(
        tokens,
        tuple(_link(hold) for hold in melee.holds),
        tuple(sorted(cell(wall) for wall in melee.settings.walls)),
        tuple((cell(each.at), each.weapon.name) for each in melee.floor),
        tuple((cell(me.sheet.goal), me.name) for me in present if me.sheet.goal != NOWHERE),
    )


def _dice(damage: Damage) -> str:
    return spell_dice(damage.dice, damage.add)


def _tidy(pounds: float) -> float:
    return int(pounds) if pounds.is_integer() else pounds
