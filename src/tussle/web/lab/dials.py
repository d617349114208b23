"""What the page offers to vary, so that a GM need not know how `--vary` is spelled."""

from collections.abc import Iterator
from typing import TypedDict

from tussle.core.forms import numbered
from tussle.core.ruleset import Data
from tussle.report.odds_text import spell
from tussle.table.scenario_edits import stat_keys
from tussle.web.open_fight import FightCopy
from tussle.web.rendering import setting


class Dial(TypedDict):
    name: str  # as `--vary` takes it
    label: str
    now: str
    step: int  # 0 if it is not a number
    listed: bool  # the lab knows its other values


def fighter_dials(fight: FightCopy) -> dict[str, list[Dial]]:
    """By the name of each entry, which may stand for several fighters alike."""
    dials: dict[str, list[Dial]] = {}
    for roster in fight.ruleset.rosters:
        entries = fight.scenario.get(roster, [])
        keys = stat_keys(fight.ruleset, fight.scenario, _first(entries[0])) if entries else []
        dials |= {entry["name"]: list(_entry_dials(fight, entry, keys)) for entry in entries}
    return dials


def ruling_dials(fight: FightCopy) -> list[Dial]:
    settings = fight.settings
    return [
        Dial(
            name=switch.key,
            label=switch.key.replace("_", " "),
            now=setting(settings[switch.key]),
            step=0,
            listed=len(switch.choices) > 1,
        )
        for switch in fight.ruleset.switches
    ]


def _entry_dials(fight: FightCopy, entry: Data, keys: list[str]) -> Iterator[Dial]:
    levers = fight.ruleset.levers
    profile = fight.ruleset.profile(fight.scene, fight.scene.names.index(_first(entry)))
    stats = {key: profile[key] for key in keys if key in profile and key != "side"}
    for key, stat in (stats | {"count": entry.get("count", 1)}).items():
        parts = stat if isinstance(stat, dict) else {"": stat}
        for part, value in parts.items():
            yield Dial(
                name=".".join(filter(None, (entry["name"], key, part))),
                label=": ".join(filter(None, (key, part))).replace("_", " "),
                now=spell(value),
                step=levers.get(key, 1) if type(value) in (int, float) else 0,
                listed=key == "tactics",
            )


def _first(entry: Data) -> str:
    return numbered(entry["name"], entry.get("count", 1))[0]
