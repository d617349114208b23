"""The actions that the caller is offered, with their odds."""

from collections.abc import Sequence
from time import monotonic

from tussle.core.game import Action
from tussle.core.views import Cell
from tussle.table.menu import Option, option
from tussle.web.views import ActionView
from tussle.web.visibility import Visibility

ODDS_SECONDS = 2.0  # of work for one list; past it, an action's odds come on request


def legal(sight: Visibility) -> list[ActionView]:
    fight = sight.fight
    return _offer(sight, fight.ruleset.legal(fight.scene)) if sight.may_choose else []


def refused(sight: Visibility) -> list[ActionView]:
    ruleset, scene = sight.fight.ruleset, sight.fight.scene
    candidates = ruleset.candidates(scene) if sight.may_choose else ()
    return _offer(sight, [each for each in candidates if ruleset.game.refusal(scene, each)])


def like(sight: Visibility, text: str) -> list[ActionView]:
    """The action that the words spell, then its other forms, legal or not."""
    if not sight.may_choose:
        return []
    ruleset, scene = sight.fight.ruleset, sight.fight.scene
    action = ruleset.parse(scene, text)
    return _offer(sight, [action, *ruleset.variants(scene, action)])


def destinations(sight: Visibility) -> dict[Cell, str]:
    ruleset, scene = sight.fight.ruleset, sight.fight.scene
    moves = ruleset.destinations(scene) if sight.may_choose else ()
    listings = [ruleset.listing(scene, move) for move in moves]
    return {listing.cell: listing.text for listing in listings if listing.cell is not None}


def _offer(sight: Visibility, actions: Sequence[Action]) -> list[ActionView]:
    ruleset, scene = sight.fight.ruleset, sight.fight.scene
    deadline = monotonic() + ODDS_SECONDS
    offers = []
    for action in actions:
        if sight.seat is None and monotonic() < deadline:
            found = option(ruleset, scene, action, among=len(actions))
        else:
            found = Option(ruleset.listing(scene, action), ruleset.game.refusal(scene, action))
        listing = found.listing
        offers.append(
            ActionView(
                text=listing.text,
                group=listing.group,
                rule=listing.rule,
                aim=listing.aim,
                target=listing.target,
                refusal=found.refusal,
                chance=found.chance,
                harm=found.harm,
                exact=found.exact,
                has_variants=bool(ruleset.variants(scene, action)),
            )
        )
    return offers
