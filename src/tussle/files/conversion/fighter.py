"""From a sheet's character to a close-combat fighter, with a report of what that took."""

from tussle.files.conversion.body import shape_body
from tussle.files.conversion.checks import check_figures
from tussle.files.conversion.draft import FighterDraft
from tussle.files.conversion.gear import take_gear
from tussle.files.conversion.natural import take_natural_attacks
from tussle.files.conversion.other_traits import name_other_traits
from tussle.files.conversion.powers.consumables import take_stored_energy
from tussle.files.conversion.printed import keep_printed_figures
from tussle.files.conversion.protection.keys import take_protection
from tussle.files.conversion.scores import take_derived_scores, take_scores, take_weight
from tussle.files.conversion.sheet_notes import take_sheet_notes
from tussle.files.conversion.skills import take_skills
from tussle.files.conversion.traits import take_traits
from tussle.files.sheets.character import Character
from tussle.files.text import tidy_name


def convert(character: Character, filename: str) -> FighterDraft:
    """Put the sheet's own figures into a scenario's keys, whatever edition the fight will use."""
    character.check()
    draft = FighterDraft(character)
    draft.report.read("", "{file}, a {source}.", file=filename, source=character.source)
    _name(draft, filename)
    draft.fighter["sheet_edition"] = draft.edition
    take_scores(draft)
    shape_body(draft)
    take_weight(draft)
    take_skills(draft)
    take_stored_energy(draft)
    take_traits(draft)
    take_derived_scores(draft)
    take_natural_attacks(draft, worn=take_gear(draft))
    take_protection(draft)
    keep_printed_figures(draft)
    name_other_traits(draft)
    take_sheet_notes(draft)
    check_figures(draft)
    draft.report_unread(character.unread)
    return draft


def _name(draft: FighterDraft, filename: str) -> None:
    name = tidy_name(draft.character.name)
    if not name:
        name = tidy_name(filename.partition(".")[0].replace("_", " ")) or "Nameless"
        draft.report.assumed("name", "the file's name, since the sheet has none.")
    draft.fighter["name"] = name
