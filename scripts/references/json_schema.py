"""The JSON Schema of scenario files, for editors."""

from pathlib import Path

from pydantic.json_schema import GenerateJsonSchema

from tussle.core.ruleset import Data
from tussle.rulesets import NAMES, ruleset_named

PUBLISHED = Path(__file__).parents[2] / "src" / "tussle" / "scenario.schema.json"


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def scenario_schema() -> Data:
    """One schema for both rulesets, in which `ruleset` picks the rest."""
    models = {name: ruleset_named(name).schema for name in NAMES}
    forms: Data = {}
    for model in models.values():
        schema = model.model_json_schema(schema_generator=_Untitled)
        forms |= schema.pop("$defs") | {model.__name__: schema}
    # `sheet` is read before validation, so no model has it.
    fighter = forms["FighterForm"]
    fighter["properties"]["sheet"] = {
        "type": "string",
        "description": "The path of a character sheet. The other keys override it.",
    }
    fighter["anyOf"] = [{"required": fighter.pop("required")}, {"required": ["sheet"]}]
    return {
        "$schema": GenerateJsonSchema.schema_dialect,
        "title": "Tussle scenario",
        "type": "object",
        "required": ["ruleset"],
        "properties": {"ruleset": {"enum": list(NAMES)}},
        "allOf": [
            {
                "if": {"required": ["ruleset"], "properties": {"ruleset": {"const": name}}},
                "then": {"$ref": f"#/$defs/{model.__name__}"},
            }
            for name, model in models.items()
        ],
        "$defs": dict(sorted(forms.items())),
    }
