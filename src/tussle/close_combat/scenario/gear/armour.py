"""Layers of protection, from the pieces that a fighter wears and the figures on his sheet."""

import re
from collections import defaultdict
from collections.abc import Mapping

from tussle.close_combat.engine.state.armour import Ablation, Armour
from tussle.close_combat.engine.state.body import LOCATIONS
from tussle.close_combat.engine.state.gear import Harm
from tussle.close_combat.engine.state.traits import NICTITATING_MEMBRANE, Trait
from tussle.close_combat.scenario.bodies import bits_of
from tussle.close_combat.scenario.gear.forms import ArmorForm
from tussle.close_combat.scenario.notation import AREAS, by_harm
from tussle.close_combat.scenario.schema import FighterForm
from tussle.core.spelling import fold

_SOFT = r"mail|chain\b|hauberk|leather|cloth|padd|quilt|gambeson|cloak|robe|hides?\b|\bfur|pelt"
_HARD = r"plate|scale|splint|banded"  # "plate mail" is rigid, unlike other mail
_ABLATION = {False: Ablation.NONE, "semi": Ablation.SEMI, True: Ablation.FULL}

# For each type of damage, the DR of each part that has any figure.
_DrTable = dict[Harm, dict[str, int]]


def is_soft(name: str) -> bool:
    """Whether armour of this name is mail, leather, cloth, hide or fur. All else is rigid."""
    return bool(re.search(_SOFT, fold(name))) and not re.search(_HARD, fold(name))


def worn_piece(form: ArmorForm) -> Armour:
    """A figure that is given by part also covers that part, whatever `covers` says."""
    covered = [part for area in form.covers for part in AREAS[area]]
    typed = {Harm.IMPALING: form.impaling_dr, Harm.CRUSHING: form.crushing_dr}
    against: dict[Harm, int | dict[str, int]]
    against = {harm: dr for harm, dr in typed.items() if dr is not None}
    table = _dr_table(form.dr, against | by_harm(form.dr_against), covered)
    soft = form.flexible or form.cloth or is_soft(form.name)
    return Armour(
        form.name,
        bits_of([*covered, *_parts_in(table)]),
        form.pd,
        form.pd if form.impaling_pd is None else form.impaling_pd,
        _by_index(table),
        rigid=not soft if form.rigid is None else form.rigid,
        ablation=_ABLATION[form.ablative],
        flexible=form.rigid is False if form.flexible is None else form.flexible,
        worn=True,
        loose=form.loose,
        cloth=form.cloth,
        handles=form.handles,
    )


def own_layers(form: FighterForm, traits: Mapping[Trait, int]) -> list[Armour]:
    """The layers that a sheet gives as bare figures: rigid DR, soft DR, eyelids and PD."""
    table = _dr_table(form.dr, by_harm(form.dr_against), [*AREAS["all"]])
    rigid = _by_part(form.rigid, [*LOCATIONS])
    marked = None if form.flexible is None else _by_part(form.flexible, [*LOCATIONS])
    alike: dict[tuple[bool, bool], list[str]] = defaultdict(list)
    for part in _parts_in(table):
        stiff = bool(rigid.get(part, True))
        flexible = not stiff if marked is None else bool(marked.get(part, False))
        alike[stiff and not flexible, flexible].append(part)
    dr, ablation = _by_index(table) if alike else {}, _ABLATION[form.ablative]
    layers = [
        Armour("armour", bits_of(parts), 0, 0, dr, stiff, ablation, flexible)
        for (stiff, flexible), parts in sorted(alike.items(), reverse=True)
    ]
    if lids := traits.get(NICTITATING_MEMBRANE):
        membrane = _by_index(_dr_table(lids, {}, ["eye"]))
        layers.append(Armour("nictitating membrane", bits_of(["eye"]), 0, 0, membrane))
    pd = _by_part(form.pd, [*AREAS["all"]])
    for figure in sorted(set(pd.values()) - {0}):
        covers = bits_of(part for part in pd if pd[part] == figure)
        layers.append(Armour("armour", covers, figure, figure, _by_index({})))
    return layers


def _dr_table(
    dr: int | dict[str, int], against: Mapping[Harm, int | dict[str, int]], covered: list[str]
) -> _DrTable:
    usual = _by_part(dr, covered)
    return dict.fromkeys(Harm, usual) | {
        harm: usual | _by_part(figures, covered) for harm, figures in against.items()
    }


def _by_part(given: int | Mapping[str, int], covered: list[str]) -> dict[str, int]:
    """The figure for each part. One number applies to all; in a table, the narrower area wins."""
    if isinstance(given, int):
        return dict.fromkeys(covered, given)
    return {part: given[area] for area in AREAS if area in given for part in AREAS[area]}


def _parts_in(table: _DrTable) -> set[str]:
    return {part for figures in table.values() for part, dr in figures.items() if dr}


def _by_index(table: _DrTable) -> dict[Harm, list[int]]:
    figures = {harm: table.get(harm, {}) for harm in Harm}
    return {harm: [dr.get(part, 0) for part in LOCATIONS] for harm, dr in figures.items()}
