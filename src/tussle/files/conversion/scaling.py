"""Writing natural attacks in terms of ST and skill, so that they follow a change to either."""

from tussle.close_combat.engine.striking.unarmed import ordinary_attacks
from tussle.core.dice import parse_dice
from tussle.core.errors import ScenarioError
from tussle.core.ruleset import Data
from tussle.files.conversion.blows import WoundingAttack, added
from tussle.files.conversion.draft import FighterDraft, profile_of
from tussle.files.sheets.skills import UNARMED, stem

_KICK = -2
_MAX_ADD = 900
_ADD_TO_DAMAGE = ("brawling", "boxing", "karate")


def tie_to_scores(draft: FighterDraft, blows: dict[str, WoundingAttack]) -> None:
    """Rewrite plain dice and levels in terms of ST and skill. `blows` are by their entries' names.

    The rules add bonuses of their own, such as for a gauntlet, which the sheet has already counted.
    So the rules are asked what each attack would come to, and the difference is taken off. A level
    follows the skill only if both editions then give the sheet's figure.
    """
    entries = draft.fighter["natural"]
    trained = any(skill in draft.fighter.get("skills", ()) for skill in _ADD_TO_DAMAGE)
    for entry in entries:
        if trained and entry["name"] in ordinary_attacks():
            entry["bonus_included"] = True
    trials = [_trial(draft, each, blows.get(each["name"])) for each in entries]
    shown = _shown(draft, trials, draft.edition)
    converted = _shown(draft, trials, "third" if draft.edition == "fourth" else "fourth")
    for entry, trial in zip(entries, trials, strict=True):
        blow, row = blows.get(entry["name"]), shown.get(entry["name"])
        if blow is None or row is None:
            continue
        add = 2 * blow.damage.add - parse_dice(row["damage"])[1]
        off = (blow.level or row["level"]) - row["level"]
        # The rules take this off only a person's kick.
        usual = _KICK if entry["name"] == "kick" and draft.body != "humanoid" else 0
        same = blow.level is None or converted[entry["name"]]["level"] == row["level"]
        follows = "level" not in trial and off in (0, usual) and same
        entry["attack"] = _written(draft, blow, add, *[f"skill {off}"] * bool(follows and off))
        if follows:
            entry.pop("level", None)


def _trial(draft: FighterDraft, entry: Data, blow: WoundingAttack | None) -> Data:
    if blow is None:
        return entry
    trial = entry | {"attack": _written(draft, blow, blow.damage.add)}
    if _is_muscular(blow) and stem(blow.attack.skill) in (*UNARMED, "kicking", ""):
        trial.pop("level", None)
    return trial


def _is_muscular(blow: WoundingAttack) -> bool:
    return blow.attack.swung is not None and not blow.attack.ranged


def _written(draft: FighterDraft, blow: WoundingAttack, add: int, *options: str) -> str:
    dice, follows_st = blow.damage.dice, _is_muscular(blow) and abs(add) < _MAX_ADD
    fixed = added(f"{dice}d", add) if dice else str(max(add, 1))
    return blow.written((blow.by_strength(draft, add) if follows_st else "") or fixed, *options)


def _shown(draft: FighterDraft, natural: list[Data], edition: str) -> dict[str, Data]:
    """The rules' figures for each of these attacks, by its name."""
    try:
        profile = profile_of(draft.fighter, edition, natural=natural)
    except ScenarioError:
        return {}  # A roster's row has a fault, which is reported later with its place.
    return {row["name"]: row for row in profile["attacks"]}
