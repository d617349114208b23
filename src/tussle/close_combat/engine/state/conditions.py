"""Conditions: the things that are true of a fighter for a time, and what ends each one.

A condition that is listed here is copied, compared, saved, shown on the card and set by the GM with
no further code. The groups that it belongs to say what it does, and what ends it.
"""

from typing import Final, final

from mypy_extensions import i64

from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.powers import power_events
from tussle.core.happenings import Happening


class Conditions:
    """A set of conditions, with a bit for each."""

    def __init__(self) -> None:
        self.bits: i64 = 0


@final
class Condition(Conditions):
    """One condition, which is also a set of one.

    `rows` has what it adds to each kind of roll. `loses_turn` is the event that is reported if it
    costs the fighter his turn. `key` is its name in saved fights and the GM's commands.
    """

    def __init__(
        self,
        name: str,
        groups: list[Conditions],
        rule: str = "",
        rows: dict[str, int] | None = None,
        loses_turn: Happening | None = None,
        key: str = "",
    ) -> None:
        super().__init__()
        self.bits = 1 << len(CONDITIONS)
        self.name: Final = name
        self.key: Final = key or name.replace(" ", "_").replace("-", "_")
        self.rule: Final = rule
        self.rows: Final = rows or {}
        self.loses_turn: Final = loses_turn
        for group in groups + ([WITH_ROWS] if rows else []) + ([UNABLE] if loses_turn else []):
            group.bits |= self.bits
        CONDITIONS.append(self)
        for kind in self.rows:
            WITH_ROWS_FOR.setdefault(kind, []).append(self)


CONDITIONS: Final[list[Condition]] = []
WITH_ROWS_FOR: Final[dict[str, list[Condition]]] = {}  # by the kind of roll

# What ends a condition, besides its own rule and any time that it was given.
UNTIL_NEXT_TURN: Final = Conditions()
UNTIL_OUT: Final = Conditions()  # until the fighter is out of the fight
UNTIL_WOKEN: Final = Conditions()  # by a wound, or by a friend

# What a condition does.
REELING: Final = Conditions()  # defends and resists as if stunned, and cannot retreat
HELPLESS: Final = Conditions()  # has no defence at all
UNABLE: Final = Conditions()  # loses every turn
INCAPACITATED: Final = Conditions()  # resists nothing, and counts as beaten while it lasts
WITH_ROWS: Final = Conditions()
MODIFIED: Final = Conditions()  # its rows are multiplied by the modifier's amount

# Who sees a condition, and who can set it.
SHOWN: Final = Conditions()  # on the card, and in the published state
SET_BY_GM: Final = Conditions()

# If several conditions cost a fighter his turn, the first one here is reported.
_OVERCOME: Final = [INCAPACITATED, HELPLESS, UNTIL_OUT, SHOWN, SET_BY_GM]
ASLEEP: Final = Condition(
    "asleep", [*_OVERCOME, UNTIL_WOKEN], "conditions", loses_turn=power_events.SLEEPS
)
PARALYSED: Final = Condition(
    "paralysed", _OVERCOME, "conditions", loses_turn=power_events.STILL_PARALYSED
)
DAZED: Final = Condition(
    "dazed",
    [*_OVERCOME, UNTIL_WOKEN],
    "conditions",
    loses_turn=power_events.STILL_DAZED,
    key="in_a_daze",
)
HELPING: Final = Condition("helping", [SHOWN], loses_turn=events.BUSY_HELPING, key="spent")
UNAWARE: Final = Condition("unaware", [UNTIL_OUT, SHOWN, SET_BY_GM], loses_turn=events.UNAWARE)
STUNNED: Final = Condition(
    "stunned", [REELING, UNTIL_OUT, SHOWN, SET_BY_GM], "injury", loses_turn=events.STILL_STUNNED
)
RECOVERING: Final = Condition(
    "recovering from stun",
    [REELING, UNTIL_NEXT_TURN, UNTIL_OUT, SHOWN],
    "fourth-wounds",
    loses_turn=events.SHAKES_OFF_STUN,
    key="recovering",
)
SURPRISED: Final = Condition(
    "surprised", [REELING, UNTIL_OUT, SHOWN], "surprise", loses_turn=events.STILL_SURPRISED
)
TOTALLY_SURPRISED: Final = Condition("totally surprised", [UNTIL_OUT])  # as well as surprised
FROZEN: Final = Condition("frozen", [HELPLESS, UNTIL_OUT])  # by total surprise
RAGING: Final = Condition("berserk", [SHOWN, SET_BY_GM], "traits", {"consciousness": 4, "death": 4})
OFF_BALANCE: Final = Condition("off balance", [UNTIL_NEXT_TURN, SHOWN, SET_BY_GM])
ALL_OUT_ATTACKING: Final = Condition("all-out", [UNTIL_NEXT_TURN, SHOWN])
ALL_OUT_DEFENDING: Final = Condition("all-out defence", [UNTIL_NEXT_TURN, SHOWN], key="defending")
INCREASED_DEFENCES: Final = {
    defence: Condition(
        f"all-out {defence}", [UNTIL_NEXT_TURN, SHOWN], "all-out-defence", {defence: 2}
    )
    for defence in ("dodge", "parry", "block")
}
HAS_RUN_IN: Final = Condition("on the move", [UNTIL_NEXT_TURN, SHOWN])  # in a Move and Attack
EVALUATING: Final = Condition("evaluating", [UNTIL_NEXT_TURN, UNTIL_OUT, SHOWN])
WEAPON_BRACED: Final = Condition("braced", [])  # in the last turn of Aim
WAITING: Final = Condition("waiting", [UNTIL_NEXT_TURN, UNTIL_OUT, SHOWN])
SHIELD_UNREADY: Final = Condition("shield unready", [SHOWN])
CROWDED: Final = Condition("crowded", [])  # ended the last turn in close combat, with a shield
# struck with the head, which is now in reach
HEAD_LOW: Final = Condition("head low", [UNTIL_NEXT_TURN])
BACKING_OFF: Final = Condition("backing off", [UNTIL_NEXT_TURN])  # stepped back, then took a Wait
EDGING_IN: Final = Condition("edging in", [UNTIL_NEXT_TURN])  # stepped forward, then took a Wait
HAS_BROKEN_FREE: Final = Condition("broke free", [UNTIL_NEXT_TURN])
HAS_BLOCKED: Final = Condition("blocked", [UNTIL_NEXT_TURN])
HAS_RETREATED: Final = Condition("retreated", [UNTIL_NEXT_TURN])
# grabbed at a passing foe or a pole-arm
HAS_REACTED: Final = Condition("reacted", [UNTIL_NEXT_TURN])
HAS_CAST_TO_BLOCK: Final = Condition("cast to block", [UNTIL_NEXT_TURN])

# Conditions that a power or the GM imposes.
_HINDERING: Final = [UNTIL_OUT, SHOWN, SET_BY_GM]
BLIND: Final = Condition("blind", _HINDERING, "conditions", {"attack": -6, "defence": -4})
FLEEING: Final = Condition("fleeing", _HINDERING, "conditions")
ENTANGLED: Final = Condition("bound", _HINDERING, "conditions", {"dx": -4}, key="entangled")
WARDED: Final = Condition("warded", [], "effects")  # against one kind of attack or damage
FESTERING: Final = Condition("festering", [], "effects")  # some damage will come again
IMPOSED: Final[dict[str, Condition]] = {
    each.name: each for each in [STUNNED, DAZED, ASLEEP, PARALYSED, BLIND, FLEEING, ENTANGLED]
}
MODIFIERS: Final[dict[str, Condition]] = {}


def _modifier(name: str, kind_of_roll: str = "") -> Condition:
    """Define a modifier. One with no kind of roll is read by the rule that it changes."""
    rows = {kind_of_roll: 1} if kind_of_roll else None
    MODIFIERS[name] = Condition(name, [MODIFIED], "effects", rows, key=f"{name} modifier")
    return MODIFIERS[name]


_modifier("DX", "dx")
_modifier("hit", "attack")
_modifier("defences", "defence")
_modifier("Dodge", "dodge")
_modifier("damage", "damage")
ST_CHANGED: Final = _modifier("ST", "st")
BEING_HIT: Final = _modifier("being hit", "being hit")
MOVE_CHANGED: Final = _modifier("Move")
DR_CHANGED: Final = _modifier("DR")
INJURY_CHANGED: Final = _modifier("injury")  # from one weapon's blows that pass DR
