"""The actions that the caller is offered, with their odds."""

from collections.abc import Collection, Sequence
from dataclasses import fields
from time import monotonic
from typing import Any

from tussle.core.errors import TussleError
from tussle.core.game import GameAction
from tussle.core.views import Cell
from tussle.table.gm.forcing import can_force
from tussle.table.menu import option
from tussle.web.views import ActionView
from tussle.web.visibility import Visibility

ODDS_SECONDS = 2.0  # of work for one list; after that, odds are worked out on request


def asked_for(
    visibility: Visibility, like: str = "", refused: bool = False, target: str = ""
) -> Sequence[GameAction]:
    """The legal actions, or the `refused` ones, or every variant of the one that `like` names.

    With a `target`, refused actions against anyone else are left out.
    """
    if not visibility.may_choose:
        return []
    ruleset, scene = visibility.fight.ruleset, visibility.fight.with_modifiers
    if like:
        action = ruleset.parse(scene, like)
        return [action, *ruleset.variants(scene, action)]
    if not refused:
        return ruleset.legal(scene)
    actions = ruleset.candidates(scene)
    if target in scene.names:
        untargeted = [each for each in actions if not ruleset.listing(scene, each).target]
        actions = [*ruleset.against(scene, scene.names.index(target)), *untargeted]
    return [each for each in actions if ruleset.game.refusal(scene, each)]


def spelled(visibility: Visibility, words: str, at: Cell | None = None) -> Sequence[GameAction]:
    """The action that the words spell, if they spell one, aimed `at` any cell that is given."""
    if not visibility.may_choose:
        return []
    ruleset, scene = visibility.fight.ruleset, visibility.fight.with_modifiers
    try:
        action = ruleset.parse(scene, words)
    except TussleError:
        return []
    return [action if at is None else ruleset.aimed_at(scene, action, at)]


def forcible(visibility: Visibility, actions: Sequence[GameAction]) -> set[str]:
    """The refused actions that the GM could force. Any that there is no time to check count."""
    ruleset, scene = visibility.fight.ruleset, visibility.fight.with_modifiers
    deadline = monotonic() + ODDS_SECONDS
    return {
        ruleset.listing(scene, each).text
        for each in actions
        if visibility.seat is None and ruleset.game.refusal(scene, each)
        if monotonic() > deadline or can_force(ruleset, scene, each)
    }


def destinations(visibility: Visibility) -> dict[Cell, str]:
    ruleset, scene = visibility.fight.ruleset, visibility.fight.with_modifiers
    moves = ruleset.destinations(scene) if visibility.may_choose else ()
    listings = [ruleset.listing(scene, move) for move in moves]
    return {listing.cell: listing.text for listing in listings if listing.cell is not None}


def offer(
    visibility: Visibility, actions: Sequence[GameAction], *, priced: Collection[str] | None = None
) -> list[ActionView]:
    """Given `priced`, only the actions with those texts get odds."""
    ruleset, scene = visibility.fight.ruleset, visibility.fight.with_modifiers
    deadline = monotonic() + ODDS_SECONDS
    offers = []
    for action in actions:
        listing = ruleset.listing(scene, action)
        wanted = visibility.seat is None and (priced is None or listing.text in priced)
        among = len(actions) if wanted and monotonic() < deadline else None
        found = option(ruleset, scene, action, among)
        known: dict[str, Any] = listing._asdict() | vars(found)
        known["label"] = listing.label or listing.text
        known["has_variants"] = bool(ruleset.variants(scene, action))
        offers.append(ActionView(**{each.name: known[each.name] for each in fields(ActionView)}))
    return offers
