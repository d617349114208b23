"""A sheet's Move, Dodge, Parry and Block, as it prints them.

A figure is written only where the sheet's own edition would derive another, so that a change to a
score or a skill still moves it. For a fight in the other edition, set-up converts the entry.
"""

from collections.abc import Sequence

from tussle.close_combat.engine.state.sheet import UNARMED
from tussle.core.ruleset import Data
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.protection.keys import MAX_DR
from tussle.files.conversion.scores import MAX_MOVE, basic_speed
from tussle.files.sheets.derived import derived_dodge

_MOST_SCORE = 100
_MOST_DB = 20
_THIRD_EDITION_LIMIT = 30  # pounds for each point of ST, past which a fighter cannot move


def keep_printed_figures(draft: FighterDraft) -> None:
    if draft.edition == "third":
        _keep_third_edition_figures(draft)
    else:
        _keep_move(draft)
        _keep_dodge(draft)
        _keep_shield(draft)


def _keep_third_edition_figures(draft: FighterDraft) -> None:
    """A stat block's Move allows for load. Only a bestiary's Dodge cannot be derived."""
    character = draft.character
    if character.dodge is not None:
        draft.set("dodge", character.dodge, MAX_MOVE)
    if character.move is not None and int(character.move) != draft.derived(skills={})["move"]:
        draft.set("move", character.move, MAX_MOVE)
    if character.pd:
        draft.set("pd", character.pd, MAX_DR)


def _keep_move(draft: FighterDraft) -> None:
    character, fighter, printed = draft.character, draft.fighter, draft.character.printed
    usual = max(1, int(basic_speed(fighter)))
    basic = usual if character.move is None else int(character.move)
    if not basic and "flight" not in draft.levels and draft.traits("aquatic"):
        draft.report.assumed("move", "the Move that it has in water, since it has none on land.")
        fighter.pop("enhanced_move", None)
        return
    if basic != usual or fighter.get("load", 0) > _THIRD_EDITION_LIMIT * fighter["st"]:
        draft.set("basic_move", basic, MAX_MOVE)
    if printed.halvings:
        draft.report.converted(
            "move",
            "Move {move} and Dodge {dodge}, which the sheet has halved for wounds or fatigue, to"
            " their full figures. The rules halve them again when they should.",
            move=printed.move,
            dodge=printed.dodge,
        )
    elif printed.move is not None and printed.move != draft.derived()["move"]:
        draft.set("move", printed.move, MAX_MOVE)


def _db_in_figures(draft: FighterDraft) -> int:
    """How much of each printed defence is a shield's. A ring's or a cloak's bonus stays in it."""
    printed = draft.character.printed
    if not printed.db_included or not printed.db:
        return 0
    return min(printed.db, sum(each.defence_bonus or printed.db for each in draft.shields))


def _keep_dodge(draft: FighterDraft) -> None:
    """If the sheet prints no full Dodge, any bonus that it gives to Dodge still counts."""
    printed = draft.character.printed
    if printed.dodge is not None and not printed.halvings:
        dodge = printed.dodge - _db_in_figures(draft)
    elif printed.dodge_bonus or printed.dodge_from_gear:
        dodge = derived_dodge(draft.character, halved_too=False)
    else:
        return
    if dodge != draft.derived()["defences"]["dodge"]:
        draft.set("dodge", max(1, dodge), _MOST_SCORE)


def _keep_shield(draft: FighterDraft) -> None:
    fighter, printed = draft.fighter, draft.character.printed
    if "shield" not in fighter:
        if db := _db_in_figures(draft):
            template = "Dodge and Parry, to {db} less than printed, since no shield is in use."
            draft.report.converted("shield", template, db=db)
        elif printed.block and draft.character.typed and not draft.shields:
            template = "Block {block}, since no shield is named. If there is one, set shield."
            draft.report.skipped("shield", template, block=printed.block)
        return
    shield, usual = draft.shields[0], draft.derived(shield=fighter["shield"])["defences"]
    usual_db = usual["dodge"] - draft.derived()["defences"]["dodge"]
    if (db := shield.defence_bonus or printed.db or usual_db) != usual_db:
        draft.set("db", db, _MOST_DB)
    blocks = [each.block_score for each in shield.attacks if each.block_score]
    if block := max(blocks, default=printed.block):
        if (block := block - _db_in_figures(draft)) != usual["block"] - usual_db:
            draft.set("block", block, _MOST_SCORE)


def printed_parries(draft: FighterDraft, weapons: Sequence[Data]) -> dict[str, int]:
    """The printed Parry with bare hands and with these weapons, where the rules give another."""
    if draft.edition == "third":
        return {}
    character, forms = draft.character, {each["name"]: [each] for each in weapons}
    printed = {name: parry for name, parry in draft.parries.items() if name in forms}
    bare = [each.parry_score for each in character.natural if each.parry_score and not each.ranged]
    if bare and draft.arms:
        printed[UNARMED] = max(bare)
    # A stat block often prints one Parry, which is for the weapon in hand.
    lone = None if draft.parries or bare else character.printed.parry
    derived = {
        name: draft.derived(wields=forms.get(name, []))["defences"]["parry"]
        for name in ([*forms, UNARMED] if lone else printed)
        if draft.arms >= max([each.get("hands", 1) for each in forms.get(name, [{}])])
    }
    derived = {name: parry + _db_in_figures(draft) for name, parry in derived.items() if parry}
    if lone and derived and lone not in derived.values():
        printed = {next(iter(derived)): lone}
    return {
        name: min(max(parry - _db_in_figures(draft), 0), _MOST_SCORE)
        for name, parry in printed.items()
        if derived.get(name, parry) != parry
    }
