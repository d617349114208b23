"""The rows of a GCS sheet's lists, and the bonuses that they give."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from tussle.core.spelling import fold
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.traits import WITH_A_FIGURE

_MAX_REMARK = 48
_OLD_NAMES = {"speed": "basic speed", "move": "basic move", "perception": "per"}
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "is": str.__eq__,
    "is not": str.__ne__,
    "contains": str.__contains__,
    "does not contain": lambda text, part: part not in text,
    "starts with": str.startswith,
    "does not start with": lambda text, part: not text.startswith(part),
    "ends with": str.endswith,
    "does not end with": lambda text, part: not text.endswith(part),
}


@dataclass(frozen=True)
class Feature:
    """A bonus in force, with its amount at its owner's level."""

    kind: str
    amount: float
    row: JsonNode
    owner: JsonNode


def enabled(rows: JsonNode) -> Iterator[JsonNode]:
    for row in rows:
        if not row["disabled"]:
            yield row
            yield from enabled(row["children"])


def is_container(row: JsonNode) -> bool:
    # From version 5 on, an empty container is known only by the capital that starts its id.
    empty = re.fullmatch(r"[TSEPM][\w-]{16}", row["id"].text)
    return "children" in row or row["type"].text.endswith("container") or bool(empty)


def resolved(text: JsonNode, *rows: JsonNode) -> str:
    """Text with each @placeholder@ filled in, where one of the rows has an answer for it."""

    def answer(blank: re.Match[str]) -> str:
        return next(filter(None, (row["replacements"][blank[1]].text for row in rows)), blank[0])

    # From GCS 5.43 on, a default holds its name in the qualifier of a comparison.
    return re.sub("@([^@]*)@", answer, (text["qualifier"] or text).text)


def title(named: JsonNode, *rows: JsonNode) -> str:
    """A skill's or a default's name, with its specialty."""
    name, specialty = (resolved(named[key], named, *rows) for key in ("name", "specialization"))
    return f"{name} ({specialty})" if specialty else name


def remark(row: JsonNode, *rows: JsonNode) -> str:
    return resolved(row["local_notes"] or row["notes"], row, *rows)


def modifier_names(row: JsonNode) -> list[str]:
    """The names of a row's modifiers. A short remark is kept with its name: "Limited, Fire"."""
    names = []
    for each in enabled(row["modifiers"]):
        if not is_container(each):
            name, kind = resolved(each["name"], each, row), remark(each, row)
            if re.match(WITH_A_FIGURE, name):
                name += f" {each['levels'].text}" if each["levels"] else ""
                kind = kind if len(kind) <= _MAX_REMARK else re.split(r"[,;.]", kind)[0]
            names.append(f"{name}, {kind}" if 0 < len(kind) <= _MAX_REMARK else name)
    return names


def _all_features(row: JsonNode) -> Iterator[Feature]:
    for owner in (row, *enabled(row["modifiers"])):
        levels = (row if owner["use_level_from_trait"] else owner)["levels"].amount
        for feature in owner["features"]:
            # On a weapon's damage, early sheets say per level to mean per die.
            levelled = feature["per_level"] and feature["type"].text != "weapon_bonus"
            amount = feature["amount"].amount * (levels if levelled or feature["leveled"] else 1)
            yield Feature(feature["type"].text, amount, feature, row)


def features_of(row: JsonNode) -> list[Feature]:
    """The bonuses of a row and its modifiers. A switchable one counts only if the row is on."""
    return [each for each in _all_features(row) if row["switched_on"] or not each.row["switchable"]]


def is_switched_off(row: JsonNode) -> bool:
    """Whether the row has bonuses that do not count until it is switched on."""
    return not row["switched_on"] and any(each.row["switchable"] for each in _all_features(row))


def attribute_bonus(features: list[Feature], attribute: str, limitation: str = "none") -> float:
    def names(feature: JsonNode) -> tuple[str, str]:
        name = fold(feature["attribute"].text)
        return _OLD_NAMES.get(name, name), fold(feature["limitation"].text) or "none"

    bonuses = (each for each in features if each.kind == "attribute_bonus")
    return sum(each.amount for each in bonuses if names(each.row) == (attribute, limitation))


def meets(test: JsonNode, *texts: str) -> bool:
    """Whether any of the texts meets a bonus's criterion, such as "starts with"."""
    compare = _COMPARISONS.get(fold(test["compare"].text))
    wanted = test["qualifier"].text.lower()
    return not compare or any(compare(text.lower(), wanted) for text in texts or [""])


def tags(row: JsonNode) -> list[str]:
    return [each.text for each in (*row["tags"], *row["categories"])]
