"""Every key of a ruleset's scenario, from its schema."""

import json
from collections import defaultdict
from collections.abc import Iterator

from scripts.references.json_schema import scenario_schema
from scripts.references.markdown import document, generated_from, markdown_table
from tussle.close_combat.scenario.notation import AREAS
from tussle.core.ruleset import AnyRuleset, Data

_PART = "[a part of the body](../scenarios.md#armour)"
_TYPES = {
    "boolean": "true or false",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
}


def page(ruleset: AnyRuleset) -> str:
    forms = scenario_schema()["$defs"]
    titles = _titles(ruleset.schema.__name__, forms)
    blocks = [
        f"# {ruleset.title}: the keys of a scenario",
        "[Scenarios](../scenarios.md) shows how to write one. "
        + generated_from("the ruleset's schema"),
    ]
    first_seen: dict[tuple[str, ...], str] = {}
    for name, title in titles.items():
        form = forms[name]
        rows = [
            (
                f"`{key}`",
                _takes(field, forms, titles),
                field.get("about", field.get("description", "")),
                "required" if key in form.get("required", ()) else _left_out(field),
            )
            for key, field in sorted(form["properties"].items(), key=lambda pair: pair[0] != "name")
        ]
        # A key that an earlier table has already explained is only named.
        own, repeated = [], defaultdict(list)
        for row in rows:
            key, _, meaning, _ = row
            if meaning and first_seen.setdefault(row, title) != title:
                repeated[first_seen[row]].append(key)
            else:
                own.append(row)
        table = markdown_table(("Key", "Takes", "Meaning", "Left out"), own)
        blocks += [f"## {title}", form.get("description", ""), table]
        blocks += [
            f"It also takes {', '.join(keys)}, as under [{home}](#{home})."
            for home, keys in repeated.items()
        ]
    return document(blocks)


def _titles(top: str, forms: Data) -> dict[str, str]:
    """Each kind of table in the scenario, titled by the outermost key that holds one."""
    titles, waiting = {top: "scenario"}, [top]
    while waiting:
        for key, field in forms[waiting.pop(0)]["properties"].items():
            for name in _forms_in(field):
                if name not in titles and "properties" in forms[name]:
                    titles[name] = key
                    waiting.append(name)
    return titles


def _forms_in(shape: Data) -> Iterator[str]:
    if "$ref" in shape:
        yield shape["$ref"].rpartition("/")[2]
    for inner in filter(None, [*shape.get("anyOf", ()), shape.get("items")]):
        yield from _forms_in(inner)


def _takes(shape: Data, forms: Data, titles: dict[str, str]) -> str:
    """The values that a key accepts, with their limits."""

    def inner(part: Data) -> str:
        return _takes(part, forms, titles)

    if "$ref" in shape:
        name = next(_forms_in(shape))
        return f"[{titles[name]}](#{titles[name]})" if name in titles else inner(forms[name])
    if "anyOf" in shape:
        return ", or ".join(inner(each) for each in shape["anyOf"] if each.get("type") != "null")
    if "enum" in shape or "const" in shape:
        words = shape.get("enum") or [shape["const"]]
        return _PART if words == list(AREAS) else ", ".join(f"`{word}`" for word in words)
    if shape["type"] == "array":
        most = shape.get("maxItems")
        if most and most == shape.get("minItems"):
            return f"{most} numbers from {inner(shape['items'])}"
        return f"a list{f' of up to {most:,}' if most else ''}, each {inner(shape['items'])}"
    if shape["type"] == "object":
        names = shape.get("propertyNames", {})
        return f"a table, each key {inner(names)}" if "enum" in names else "a table"
    if "maximum" in shape and "minimum" in shape:
        return " to ".join(f"{end:,}" for end in sorted({shape["minimum"], shape["maximum"]}))
    return _TYPES[shape["type"]]


def _left_out(field: Data) -> str:
    default = field.get("default")
    shown = "" if default in (None, "", [], {}) else f"`{json.dumps(default)}`"
    return str(field.get("left_out", shown))
