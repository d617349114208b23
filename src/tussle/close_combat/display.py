"""The cards and the board that front ends show for a fight."""

from tussle.close_combat.defences import defences_in_words
from tussle.close_combat.engine.mechanics.line_of_fire import line_of_fire, range_penalty
from tussle.close_combat.engine.mechanics.wounding.suffocation import BREATHS
from tussle.close_combat.engine.recovery.limbs import days_to_mend
from tussle.close_combat.engine.state.body import STANDING
from tussle.close_combat.engine.state.conditions import OFF_BALANCE, SHIELD_UNREADY, SHOWN
from tussle.close_combat.engine.state.fighter import (
    BOUND,
    NOBODY,
    PIN_TO_WIN,
    Fighter,
    posture_word,
)
from tussle.close_combat.engine.state.hands import counts_as, grip_words
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, Arc, distance
from tussle.close_combat.engine.state.holds import is_choked, is_pinned
from tussle.close_combat.engine.state.melee import Hold, Melee
from tussle.close_combat.engine.state.published import limb_names
from tussle.close_combat.engine.state.traits import EXTRA_ATTACK
from tussle.close_combat.fields import cell
from tussle.close_combat.needs import reminders
from tussle.close_combat.powers import showing
from tussle.close_combat.profiles import plain_dice, spell_attack
from tussle.close_combat.protection import ablative_gauges, armour_in_words, vulnerabilities
from tussle.core.views import Board, Card, Gauge, Link, Listing, Token


def card(melee: Melee, fighter: int) -> Card:
    me = melee.fighters[fighter]
    sheet = me.sheet
    gauges = [Gauge("HP", me.hp, sheet.hp), *ablative_gauges(me)]
    if is_pinned(melee, me):
        gauges.append(Gauge("Seconds pinned", min(me.pinned_for, PIN_TO_WIN), PIN_TO_WIN))
    if is_choked(melee, me) and (breath := sheet.edition.wounds.held_breath(sheet)):
        gauges.append(Gauge("Breath", max(0, breath - me.breath // BREATHS), breath))
    gauges += [
        Gauge(f"Rounds ({each})", each.rounds, each.type.shots)
        for each in me.wielded
        if each.type.shots
    ]
    if 0 < me.binding < BOUND:
        gauges.append(Gauge("Bound, %", me.binding * 100 // BOUND, 100))
    if me.fatigue or any(power.least_points for power in sheet.powers):
        gauges.append(Gauge("Fatigue", sheet.fp - me.fatigue, sheet.fp))
    gauges += showing.gauges(me)
    skills = ", ".join(f"{name.title()} {level}" for name, level in _fighting_skills(me).items())
    scores = f"ST {sheet.st}, DX {sheet.dx}, IQ {sheet.iq}, HT {sheet.ht}"
    details = {
        "Stats": scores,
        "Weight": f"{sheet.weight:,.0f} lb"
        + (f" + {sheet.load:,.0f} carried" if sheet.load else ""),
        **defences_in_words(melee, me),
        "Body": ""
        if sheet.body == "humanoid" and not sheet.size
        else f"{sheet.body}, size {sheet.size:+d}",
        "Attacks": "; ".join(
            spell_attack(melee, me, each) for each in sheet.body_attacks if each.listed
        ),
        "Traits": ", ".join(
            f"{trait.title} {level}" if trait.levelled else trait.title
            for trait, level in sheet.traits.items()
        ),
        "Damage": f"thrust {plain_dice(sheet.thrust)}, swing {plain_dice(sheet.swing)}",
        "Skills": skills,
        "Armour": armour_in_words(me),
        "Vulnerable": ", ".join(
            f"{cause} x{times}" for cause, times in vulnerabilities(me).items()
        ),
        **showing.details(melee, me),
        "Carries": ", ".join(weapon.name for weapon in me.stowed),
        "Strikes left": _strikes_left(melee, me),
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
        tuple(reminders(melee, me)),
        (STANDING.name,),
        scores,
    )


def _strikes_left(melee: Melee, me: Fighter) -> str:
    if melee.actor != me.index or not melee.strikes:
        return ""
    return str(1 + me.sheet.level(EXTRA_ATTACK) - melee.strikes)


def _fighting_skills(me: Fighter) -> dict[str, int]:
    """The skills that the rules read. An imported sheet may list dozens of others."""
    used = {skill.name.lower() for skill in (*me.sheet.knacks, *me.sheet.weapon_skills.values())}
    return {name: level for name, level in me.sheet.skills.items() if name in used | {"shield"}}


def _conditions(melee: Melee, me: Fighter) -> list[str]:
    conditions = [str(me.fate)] * (not me.active) + [posture_word(me)] * (me.at != NOWHERE)
    for condition in me.each_of(SHOWN) if me.active else ():
        conditions.append(showing.with_time_left(melee, me, condition))
    conditions += showing.visible_effects(melee, me)
    found = {
        "in shock": me.active and me.pain + me.shock > 0,
        OFF_BALANCE.name: me.active and melee.steadying and melee.actor == me.index,
        "bound": me.binding >= BOUND,
        "running": me.yards_run > 0,
        "cannot stop": me.overshoot > 0,
    }
    conditions += [word for word, true in found.items() if true]
    waits = {limb: f" ({days} days to mend)" for limb, days in days_to_mend(me).items()}
    crippled = limb_names(me.crippled & ~me.maimed)
    conditions += [f"crippled {limb}{waits.get(limb, '')}" for limb in crippled]
    conditions += [f"maimed {limb}" for limb in limb_names(me.crippled & me.maimed)]
    conditions += [f"sprained {limb}" for limb in limb_names(me.sprained)]
    if me.evaluation:
        conditions.append(f"has sized up {melee.names[me.evaluated]} (+{me.evaluation})")
    if me.aim:
        conditions.append(f"aiming at {melee.names[me.aim_at]} ({me.aim} s)")
    feint_on = melee.feint_on if melee.actor == me.index and melee.feint else me.feint_on
    if feint_on != NOBODY:
        conditions.append(f"has feinted {melee.names[feint_on]}")
    if me.on_top_of != NOBODY:
        conditions.append(f"on top of {melee.names[me.on_top_of]}")
    for hold in melee.holds:
        if hold.on is me:
            conditions.append(f"{_grip(hold)[1]} by {hold.by}")
    return list(dict.fromkeys(conditions + _in_hand(me)))


def _in_hand(me: Fighter) -> list[str]:
    shield = ["shield"] * (me.shield > 0 and not me.has(SHIELD_UNREADY))
    weapons = [f"{each} (unready)" if each.unready else each.name for each in me.wielded]
    return shield + ["brass knuckles"] * (me.knuckles >= 2) + weapons


def _grip(hold: Hold) -> tuple[str, str]:
    for true, words in (
        (hold.garrote, ("garrotes", "garroted")),
        (hold.squeeze > 0 and not hold.pin, ("constricts", "constricted")),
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


def _link(hold: Hold) -> Link:
    side = {Arc.FRONT: "", Arc.SIDE: ", from the side", Arc.REAR: ", from behind"}[hold.side]
    text = f"{hold.by} {_grip(hold)[0]} {hold.on} by the {hold.location}, {grip_words(hold)}{side}"
    return Link(hold.by.name, hold.on.name, counts_as(hold.by, hold.hands), hold.pin, text)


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
            me.sheet.size,
        )
        for me in present
    )
    return Board(
        tokens,
        tuple(_link(hold) for hold in melee.holds),
        tuple(sorted(cell(wall) for wall in melee.settings.walls.hexes)),
        tuple((cell(each.at), each.weapon.name) for each in melee.floor),
        tuple((cell(me.sheet.goal), me.name) for me in present if me.sheet.goal != NOWHERE),
        tuple(sorted(cell(place) for place in melee.settings.cover.hexes)),
        showing.zones(melee),
    )


def with_line_of_fire(listing: Listing, melee: Melee, foe: Fighter) -> Listing:
    me = melee.fighters[melee.actor]
    if foe.at in (me.at, NOWHERE):
        return listing
    line, yards = line_of_fire(melee, me.at, foe.at), distance(me.at, foe.at)
    notes = [f"{yards} yd, {range_penalty(melee, yards):+d}"]
    notes += ["a wall is in the way"] * line.blocked + ["behind cover"] * line.covered
    notes += [f"past {figure}" for figure in line.in_the_way(melee)]
    cells = tuple(cell(place) for place in (me.at, *line.hexes, foe.at))
    return listing._replace(line=cells, note=", ".join(notes))
