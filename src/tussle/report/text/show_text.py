"""What was read from a file: as plain data, and for a terminal."""

from collections.abc import Iterator

from rich.console import RenderResult, group
from rich.text import Text

from tussle.core.odds import states
from tussle.core.ruleset import Data
from tussle.core.scenario import Entry, Scenario
from tussle.report.reference import setting
from tussle.report.terminal import plain, section
from tussle.report.text.scene_text import base_line, headline, scene_view
from tussle.rulesets import ruleset_named
from tussle.table.gm.scenario_edits import stat_keys
from tussle.table.table import Table

_DEFENCE_MODELS: dict[object, str] = {
    "contest": "The defence model is contest: a defender must match the attacker's margin."
    ' To roll attack and defence separately, put preset = "third-edition" under [rulings].',
    "separate": "The defence model is separate: attack and defence are rolled separately, as in"
    " the base game.",
}


def show_data(table: Table) -> Data:
    ruleset, scene = table.ruleset, table.recorded
    return {
        "ruleset": ruleset.name,
        "edition": ruleset.edition(scene),
        "name": table.title,
        "fighters": [ruleset.profile(scene, fighter) for fighter in range(len(scene.names))],
        "notes": _notes(table),
        "rulings": ruleset.rulings_in(table.scenario),
        "states": states(ruleset, scene),
    }


@group()
def show_view(table: Table) -> RenderResult:
    ruleset, scene = table.ruleset, table.recorded
    yield Text.assemble(plain(table.title, "bold"), plain(f"  {ruleset.title}", "dim"))
    yield from base_line(ruleset, scene)
    if about := table.scenario.about:
        yield plain(" ".join(about.split()))
    notes = _notes(table)
    # A guessed or doubtful number moves every result, so it is not left among the small print.
    alerts = [
        f"{entry.name}: {alert.text}"
        for entry in table.scenario.entries
        for alert in entry.given.get("alerts", ())
        if alert.text in entry.notes
    ]
    for note in alerts:
        yield plain(f"! {note}", "bold yellow")
    yield Text()
    yield scene_view(ruleset, scene, details=True)
    for entry in table.scenario.entries:
        if lines := list(profile_lines(_profile(table, entry))):
            yield section(f"\n{entry.name}", plain("\n".join(lines)))
    settings = ruleset.rulings_in(table.scenario)
    if changed := [each.key for each in ruleset.switches if settings[each.key] != each.default]:
        rulings = ", ".join(f"{key} = {setting(settings[key])}" for key in changed)
        yield section("\nRulings", plain(rulings))
    if others := [note for note in notes if note not in alerts]:
        yield section("\nAssumed or left out", plain("\n".join(others)))
    if table.can_undo:
        yield Text()
        yield headline(ruleset, scene)
        if (step := table.unfinished) and table.question:
            action = f"In the middle of {step.title!r}. " if step.title else ""
            yield plain(f"{action}Waiting for: {table.question.prompt}")


def profile_lines(profile: Data) -> Iterator[str]:
    """The details from a fighter's profile that his card has no room for."""
    if "attacks" not in profile:
        return
    levels = profile["skills"] | profile["techniques"]
    traits = (f"{name} {level}" if level > 1 else name for name, level in profile["traits"].items())
    body = [f"{profile['body']} with {profile['arms']} arms and {profile['legs']} legs"]
    body += [f"size {profile['size']:+d}"] * bool(profile["size"])
    body += [f"Basic Speed {profile['basic_speed']:g}"]
    body += [f"Air Move {profile['air_move']}"] * bool(profile["air_move"])
    lists = {
        "Body": body,
        "Skills": [f"{name.title()} {level}" for name, level in levels.items()],
        "Traits": list(traits),
        "DR": _figures(profile["dr"]) if any(profile["dr"].values()) else [],
        **{f"DR against {harm}": _figures(dr) for harm, dr in profile["dr_against"].items()},
        "Wears away": ["{name} ({kind} DR {dr})".format_map(each) for each in profile["ablative"]],
        "Vulnerable": [f"{cause} x{times}" for cause, times in profile["vulnerable"].items()],
    }
    yield from (f"{label}: {', '.join(items)}" for label, items in lists.items() if items)
    yield from (f"Attack: {_attack(attack)}" for attack in profile["attacks"])
    yield from (f"Not modelled: {each}" for each in profile["left_out"])


def _figures(by_part: Data) -> list[str]:
    return [f"{part} {figure}" for part, figure in by_part.items()]


def _attack(attack: Data) -> str:
    mode = "" if attack["mode"] == "natural" else f" ({attack['mode']})"
    divisor = f" ({attack['divisor']})" if "divisor" in attack else ""
    parts = [
        f"{attack['name']}{mode} {attack['level']}",
        f"{attack['damage']}{divisor} {attack['type']}",
    ]
    parts += [f"reach {attack['reach']}"] if "reach" in attack else []
    parts += ["range {}/{}".format(*attack["range"])] if "range" in attack else []
    parts += [f"tag {tag}" for tag in attack.get("tags", ())]
    parts += [f"then {attack['follow_up']}"] if "follow_up" in attack else []
    return ", ".join(parts)


def defence_notes(scenario: Scenario) -> list[str]:
    """A note of the fight's defence model, which no sheet states and every result depends on."""
    model = ruleset_named(scenario.ruleset).rulings_in(scenario).get("defence_model")
    return [_DEFENCE_MODELS[model]] if model in _DEFENCE_MODELS else []


def _profile(table: Table, entry: Entry) -> Data:
    return table.ruleset.profile(table.recorded, table.fighter(entry.names[0]))


def _notes(table: Table) -> list[str]:
    notes = [
        f"{entry.name}: {note}"
        for entry in table.scenario.entries
        for note in (*entry.notes, *_defaults(table, entry))
    ]
    imported = any("notes" in entry.given for entry in table.scenario.entries)
    return notes + (defence_notes(table.scenario) if imported else [])


def _defaults(table: Table, entry: Entry) -> Iterator[str]:
    """The important numbers that an entry leaves to the ruleset's defaults."""
    profile = _profile(table, entry)
    noted = [alert.key for alert in entry.given.get("alerts", ())]
    for key in stat_keys(table.scenario, entry.names[0]):
        if key in table.ruleset.levers and key not in (*entry.given, *noted) and profile.get(key):
            yield f"{key} is not given, and is taken to be {profile[key]}."
