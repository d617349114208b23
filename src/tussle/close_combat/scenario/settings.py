"""A fight's settings, from its scenario's switches, base numbers and map."""

from typing import Any

from tussle.close_combat.engine.powers.reactions import REACTIONS
from tussle.close_combat.engine.state.body import BODY, LOCATIONS, POSTURES
from tussle.close_combat.engine.state.hexes import Area, hex_at
from tussle.close_combat.engine.state.settings import Scatter, Settings, Stance
from tussle.close_combat.engine.state.walls import Walls
from tussle.close_combat.scenario.editions.third import ThirdSetUp
from tussle.close_combat.scenario.forbidding import read_forbidden
from tussle.close_combat.scenario.notation import damage_from
from tussle.close_combat.scenario.schema import CloseCombatScenario

_NO_CHANCE = "{me} has no chance: an attack needs an effective skill of"
# The switches and the base numbers that `Settings` takes as they are, under the same names.
_PLAIN_SWITCHES = (
    "shield_hinders", "long_gun_net", "standing_weapons", "slam_mass", "knockback_cap",
    "spear_dodge", "meets_entry",
)  # fmt: skip
_PLAIN_NUMBERS = (
    "retreat", "stunned", "all_out", "wild_swing", "wild_swing_cap", "knockback_per",
    "off_hand", "least_skill", "grab_shield", "medium_shield", "snap_shot", "figure_in_line",
    "stray_shot", "parry_thrown", "parry_thrown_knife", "binding",
)  # fmt: skip


def make_settings(
    scenario: CloseCombatScenario, switch: dict[str, Any], edition: ThirdSetUp
) -> Settings:
    base = edition.numbers
    delayed = switch["pin_interval"] == "delayed"
    forbidden = read_forbidden(scenario.forbid)
    return Settings(
        **{key: switch[key] for key in _PLAIN_SWITCHES},
        **{key: getattr(base, key) for key in _PLAIN_NUMBERS},
        regular_contests=switch["contest_kind"] == "regular",
        contested_defence=switch["defence_model"] == "contest",
        weight_cap=None if switch["weight_cap"] == "none" else switch["weight_cap"],
        flat_knuckles=switch["knuckles"] == 2,
        pin_interval=10 if delayed else switch["pin_interval"],
        first_pin_wait=10 if delayed else 0,
        reversal_doubles=switch["reversal"],
        any_hit_knocks_out=switch["knockout"] == "any",
        edition=edition.edition,
        replaced_numbers=scenario.base.root,
        stances=[
            Stance(row.attack, row.defense, row.shot, 2 + round(2 * row.move))
            for row in (base.posture[name] for name in POSTURES)
        ],
        to_hit=[base.to_hit[location.name] for location in BODY] + [0, 0],
        scatter=Scatter([LOCATIONS[name] for name in base.random_location]),
        side_defence=base.side_defense,
        no_chance=_NO_CHANCE + f" at least {base.least_skill}.",
        range_steps=sorted(base.range_steps),
        cover_penalty=base.cover,
        first_aid=damage_from(base.first_aid),
        walls=Walls([hex_at(*wall) for wall in scenario.walls]),
        cover=Area([hex_at(*place) for place in scenario.cover]),
        forbidden=forbidden.verbs,
        forbidden_aims=forbidden.aims,
        weapons={},
        has_goals=any(form.goal is not None for form in scenario.fighter),
        has_captures=any(form.captures is not None for form in scenario.side),
        has_powers=any(form.powers for form in scenario.fighter) or bool(scenario.power),
        powers=REACTIONS,
        ties=[],
    )
