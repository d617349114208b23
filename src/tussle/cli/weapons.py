"""`tussle weapons`: what a Brawling hero should fight with."""

from dataclasses import asdict
from typing import Annotated

from tussle.brawling.engine.brawl import Brawl
from tussle.brawling.weapon_ranking import rank
from tussle.cli.options import File, Json, Rulings, option, print_json, table_from
from tussle.core.errors import TussleError
from tussle.report.terminal import show
from tussle.report.text.lab_layout import caveats
from tussle.report.text.weapons_text import weapons_view

Who = Annotated[str | None, option("HERO", "The hero to arm, if there are several.", "--as")]
Top = Annotated[int | None, option("N", "Only the best N, and the hero's own.", min=1)]


def command(
    file: File, as_: Who = None, top: Top = None, ruling: Rulings = None, as_json: Json = False
) -> None:
    """Rank every weapon and grip for a Brawling hero, against the scenario's monsters."""
    table = table_from(file, ruling)
    brawl = table.scene
    if not isinstance(brawl, Brawl):
        raise TussleError(
            f"{file} is a {table.ruleset.name} fight, and weapons ranks the weapons of brawling."
            " To weigh gear here, use tussle compare."
        )
    if as_ is None and len(brawl.heroes) != 1:
        heroes = ", ".join(hero.name for hero in brawl.heroes) or "none"
        raise TussleError(f"Say whom to arm, with --as HERO. The heroes of {file}: {heroes}.")
    hero = 0 if as_ is None else table.fighter(as_)
    ranked = {
        place: choice
        for place, choice in enumerate(rank(brawl, hero), start=1)
        if top is None or place <= top or choice.current
    }
    monsters = [threat.monster for threat in ranked[1].against]
    basis = table.ruleset.basis(brawl)
    if as_json:
        weapons = [{"rank": place} | asdict(choice) for place, choice in ranked.items()]
        matchup = {"hero": brawl.names[hero], "monsters": monsters}
        print_json(matchup | {"weapons": weapons, "caveats": basis.in_full})
    else:
        show(weapons_view(brawl.names[hero], monsters, ranked), *caveats(basis))
