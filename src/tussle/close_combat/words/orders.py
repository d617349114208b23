"""Reading a standing order, such as "hold ground" or "guard Wes"."""

from typing import NamedTuple

from tussle.close_combat.engine.state.orders import ORDERS
from tussle.core.spelling import fold

NAMING_ORDERS = ("target", "guard")
PLAIN_ORDERS = tuple(order for order in ORDERS if order.split()[0] not in NAMING_ORDERS)


class Order(NamedTuple):
    kind: str  # folded; setting up refuses one that is not known
    name: str = ""  # of the fighter, group or side that it is about, as it was typed


def read_order(text: str) -> Order:
    first, _, name = " ".join(text.split()).partition(" ")
    return Order(fold(first), name) if fold(first) in NAMING_ORDERS else Order(fold(text))
