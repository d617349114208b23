"""Reading the standing orders of fighters and sides onto the fighters' sheets."""

from collections.abc import Sequence

from tussle.close_combat.engine.state.fighter import Fighter
from tussle.close_combat.engine.state.orders import ORDERS
from tussle.close_combat.scenario.schema import FighterForm, SideForm
from tussle.close_combat.words.orders import NAMING_ORDERS, PLAIN_ORDERS, Order, read_order
from tussle.core.errors import Place, ScenarioError
from tussle.core.plumbing.grouping import grouped
from tussle.core.spelling import fold, lookup, meaning_of

# A fighter can follow only one of these.
_WHERE_TO_STAY = ("guard", "keep distance", "hold ground")


def give_orders(
    fighters: list[Fighter],
    entries: Sequence[tuple[str, FighterForm, Place]],
    sides: Sequence[SideForm],
) -> None:
    """A fighter's own orders come first. One that says where to stay replaces his side's."""
    called = _fighters_by_name(fighters, [form for _, form, _ in entries])
    has_a_post = {
        me.index: _give(me, form.orders, called, (*place, "orders"), has_a_post=False)
        for me, (_, form, place) in zip(fighters, entries, strict=True)
    }
    known = {me.sheet.side: me.team for me in fighters}
    seen: set[str] = set()
    for at, form in enumerate(sides):
        side = lookup(form.name, known, "side", ("side", at, "name"))
        if side in seen:
            raise ScenarioError(f"The side {side!r} is listed twice. Keep one.", ("side", at))
        seen.add(side)
        wanted = _mark_wanted(fighters, form.captures, side, ("side", at, "captures"))
        for me in fighters:
            if me.sheet.side == side:
                _give(me, form.orders, called, ("side", at, "orders"), has_a_post[me.index])
                me.sheet.orders.routs_at = form.routs_at or 0
                me.sheet.orders.targets = me.sheet.orders.targets or wanted


def _fighters_by_name(
    fighters: list[Fighter], forms: list[FighterForm]
) -> dict[str, list[Fighter]]:
    """A name may be a side's, a group's or one fighter's."""
    sides = grouped((each.sheet.side, each) for each in fighters)
    groups = grouped((form.group, each) for each, form in zip(fighters, forms, strict=True))
    named = sides | groups | {each.name: [each] for each in fighters}
    return dict({fold(name): (name, meant) for name, meant in named.items()}.values())


def _give(
    me: Fighter, texts: list[str], called: dict[str, list[Fighter]], place: Place, has_a_post: bool
) -> bool:
    """Give a fighter orders, and return whether any gives him a post: a place to stay.

    If he `has_a_post` already, he keeps it.
    """
    orders, post = me.sheet.orders, ""
    for at, text in enumerate(texts):
        order, name = _checked(text, (*place, at))
        if order in _WHERE_TO_STAY:
            if post not in ("", order):
                message = f"Nobody can both {post} and {order}. Keep one of the two."
                raise ScenarioError(message, (*place, at))
            post = order
        meant = _meant(me, order, name, called, (*place, at)) if name else ()
        if order == "target":
            orders.targets += (meant,)
        elif order == "take alive":
            orders.takes_alive = True
        elif not has_a_post:
            orders.wards += meant
            orders.keeps_distance = order == "keep distance"
            orders.holds_ground = order == "hold ground"
    return bool(post)


def _checked(text: str, place: Place) -> Order:
    order = read_order(text)
    if order.kind in NAMING_ORDERS and not order.name:
        raise ScenarioError(f'Say whom, like "{order.kind} Wes".', place)
    if order.kind not in NAMING_ORDERS + PLAIN_ORDERS:
        raise ScenarioError(f"There is no order {text!r}. Use one of: {', '.join(ORDERS)}.", place)
    return order


def _meant(
    me: Fighter, order: str, name: str, called: dict[str, list[Fighter]], place: Place
) -> tuple[int, ...]:
    named = meaning_of(name, called, "fighter or side", place)
    fit = [each for each in named if (each.team == me.team) == (order == "guard")]
    if not fit:
        whom = "a foe" if order == "target" else "an ally"
        raise ScenarioError(f"{name} is not {whom} of {me}. Name one, or drop that order.", place)
    return tuple(each.index for each in fit if each is not me)


def _mark_wanted(
    fighters: list[Fighter], name: str | None, side: str, place: Place
) -> tuple[tuple[int, ...], ...]:
    if name is None:
        return ()
    by_name = {each.name: each for each in fighters}
    foe = meaning_of(name, by_name, "fighter", place)
    if foe.sheet.side == side:
        raise ScenarioError(f"{foe} is on that side. Name a foe to capture.", place)
    if foe.sheet.orders.wanted_by:
        raise ScenarioError(f"Another side is after {foe} already. Only one can be.", place)
    foe.sheet.orders.wanted_by = side
    return ((foe.index,),)
