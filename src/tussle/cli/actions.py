from typing import Annotated

import typer

from tussle.cli.options import As, File, Json, Rulings, print_json, table_from
from tussle.core.ruleset import Data
from tussle.files.disk import errors_naming
from tussle.report.terminal import plain, show
from tussle.report.text.scene_text import base_line, headline, menu_view
from tussle.table.gm.modifiers import with_modifiers
from tussle.table.menu import MenuItem, menu, turn_of


def command(
    file: File,
    actor: As = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Add the refused actions, each with its reason.")
    ] = False,
    ruling: Rulings = None,
    as_json: Json = False,
) -> None:
    """What is legal now, with odds."""
    table = table_from(file, ruling)
    ruleset = table.ruleset
    with errors_naming(file):
        is_over = table.scene.ending and not actor
        scene, notes = (table.scene, []) if is_over else turn_of(table, actor)
    options = menu(ruleset, with_modifiers(scene, table.waiting), refused=everything)
    if as_json:
        who = None if scene.ending else scene.names[scene.actor]
        published = {"actor": who, "actions": [*map(_published, options)], "notes": notes}
        print_json(published | {"edition": ruleset.edition(scene)})
    else:
        show(headline(ruleset, scene), menu_view(options), *base_line(ruleset, scene))
        show(*(plain(note, "yellow") for note in notes))


def _published(item: MenuItem) -> Data:
    return {
        "action": item.listing.text,
        "group": item.listing.group,
        "rule": item.listing.rule,
        "note": item.listing.note,
        "legal": item.refusal is None,
        "refusal": item.refusal,
        "aim": item.listing.aim,
        "chance": item.chance,
        "harm": item.harm,
        "exact": item.exact,
    }
