import json
from pathlib import Path

from scripts.references import pages
from scripts.references.json_schema import PUBLISHED, scenario_schema

DOCS = Path(__file__).parents[2] / "docs"

for name, text in pages().items():
    (DOCS / name).write_text(text, "utf-8", newline="\n")
PUBLISHED.write_text(json.dumps(scenario_schema(), indent=2) + "\n", "utf-8", newline="\n")
