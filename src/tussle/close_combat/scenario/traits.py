"""A fighter's traits, from the words for them and any that the scenario defines."""

import re
from collections.abc import Iterable, Mapping

from tussle.close_combat.engine.state.sheet import TraitRow
from tussle.close_combat.engine.state.traits import OUTDONE_BY, TRAITS, Trait
from tussle.close_combat.scenario.schema import TraitForm
from tussle.core.errors import Place, ScenarioError
from tussle.core.spelling import key_in, meaning_of


def known_traits(own: Iterable[TraitForm]) -> dict[str, Trait]:
    """Every trait, by each of its names. A scenario's own replaces one of the same name."""
    known = {name: trait for trait in TRAITS.values() for name in (trait.name, *trait.aliases)}
    for form in own:
        name = key_in(known, form.name)
        known[name] = Trait(form.name, "", "invented", dict(form.rows), levelled=True)
    return known


def read_traits(words: list[str], known: Mapping[str, Trait], place: Place) -> dict[Trait, int]:
    traits: dict[Trait, int] = {}
    for at, text in enumerate(words):
        said = re.fullmatch(r"(.+?)\s*(?:\s\+?|\+|\()(\d{1,4})\)?", text)
        if said is None or key_in(known, text) in known:
            name, level = text, 1
        else:
            name, level = said[1], int(said[2])
        trait = meaning_of(name, known, "trait", (*place, at))
        if level != 1 and not trait.levelled:
            raise ScenarioError(f"{trait.title} has no levels. Leave the number out.", (*place, at))
        if traits.setdefault(trait, level) != level:
            raise ScenarioError(f"{trait.title} is given at two levels. Keep one.", (*place, at))
    return {
        trait: level
        for trait, level in traits.items()
        if level and OUTDONE_BY.get(trait) not in traits
    }


def rows_of(traits: Mapping[Trait, int]) -> tuple[TraitRow, ...]:
    return tuple(
        TraitRow(kind, amount * level, trait.title)
        for trait, level in traits.items()
        for kind, amount in trait.rows.items()
    )
