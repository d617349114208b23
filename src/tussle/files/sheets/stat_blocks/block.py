"""Reading the stat blocks in a text, from first step to last."""

from collections import defaultdict
from itertools import pairwise

from tussle.core.errors import FileError
from tussle.core.forms import MAX_FIGHTERS
from tussle.files.limits import MAX_BLOCK, MAX_ENTRIES, check_count
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.origins import How, SheetFigure, Span
from tussle.files.sheets.stat_blocks.armour import is_armour, read_armour
from tussle.files.sheets.stat_blocks.attacks import attacks_in
from tussle.files.sheets.stat_blocks.edition import settle_edition
from tussle.files.sheets.stat_blocks.entries import BlockEntry, entries_of
from tussle.files.sheets.stat_blocks.gear import read_attacks, read_bestiary_damage, read_item
from tussle.files.sheets.stat_blocks.headings import Theme
from tussle.files.sheets.stat_blocks.lists import read_level, read_trait
from tussle.files.sheets.stat_blocks.load import read_load
from tussle.files.sheets.stat_blocks.matching import find_all, search
from tussle.files.sheets.stat_blocks.outline import Section, outline
from tussle.files.sheets.stat_blocks.paragraphs import paragraphs_of
from tussle.files.sheets.stat_blocks.patterns import DAMAGE, SCORES
from tussle.files.sheets.stat_blocks.phrases import PhraseKind
from tussle.files.sheets.stat_blocks.reading import BlockReading, Source
from tussle.files.sheets.stat_blocks.scores import read_scores
from tussle.files.sheets.stat_blocks.splitting import Block, blocks_in

_ARMED_TRAIT = rf"^[\w ]*(?:teeth|claws|fangs|talons|beak|horns|hooves|bite)\b.*{DAMAGE}"
_IN_A_SENTENCE = r"\bst:? ?\d+\W+dx:? ?\d+\W+iq:? ?\d"
_LEVELLED = (PhraseKind.SKILL, PhraseKind.TECHNIQUE, PhraseKind.SPELL)


def read_stat_blocks(text: str) -> list[BlockReading]:
    """A reading of each stat block in a text. A text of any other kind has none."""
    most_blocks = sum(1 for _ in find_all(rf"(?<![a-z])(?:{SCORES['dx']})(?![a-z])", text))
    if not most_blocks and not search(rf"\b(?:{SCORES['st']})\W*\d", text):
        return []
    what = "characters in one stat block"
    check_count(len(text) // min(max(most_blocks, 1), MAX_FIGHTERS), MAX_BLOCK, what)
    blocks = blocks_in(paragraphs_of(text))
    if not blocks and search(_IN_A_SENTENCE, text):
        raise FileError(
            "It gives ST, DX, IQ and HT only within a sentence, and prose is never read."
            " Put them on a line of their own, under the name."
        )
    for block in blocks:
        check_count(sum(len(each.words) for each in block.paragraphs), MAX_BLOCK, what)
    source = Source(text)
    starts = [0, *(source.line_start(block.start) for block in blocks[1:]), len(text)]
    readings = [
        _read_block(BlockReading(source, Span(*ends)), block)
        for block, ends in zip(blocks, pairwise(starts), strict=False)
    ]
    if {each.character.edition for each in readings if _shows_its_edition(each)} != {4}:
        return readings
    return [
        each if _shows_its_edition(each) else _read_block(BlockReading(source, each.span), block, 4)
        for each, block in zip(readings, blocks, strict=True)
    ]


def _shows_its_edition(reading: BlockReading) -> bool:
    return reading.character.origins[SheetFigure("edition")].how is not How.ASSUMED


def read_attack_list(text: str) -> tuple[list[SheetAttack], list[str]]:
    """The attacks in a text that has nothing else, and the words that were not understood."""
    reading = BlockReading(Source(text), Span(0, len(text)))
    sections = (Section(Theme.ATTACKS, each.words) for each in paragraphs_of(text))
    entries = [entry for section in sections for entry in entries_of(section)]
    listed = (entry.words for entry in entries if entry.kind is PhraseKind.ATTACK)
    attacks = [attack for words in listed for attack in attacks_in(reading, words)]
    return attacks, [each.text for entry in entries for each in reading.leftovers(entry.words)]


def _note_number_appearing(reading: BlockReading, block: Block) -> None:
    """A small number after the name may be how many there are, or it may be points or a level."""
    heading = next((each.text for each in block.paragraphs if block.title.text in each.text), "")
    if number := search(r"[(\[]x? ?([2-9]|1\d)[)\]]$| x ?([2-9]|1\d)$", heading):
        template = (
            "the {count} after the name is not read. If there are so many, set count = {count}."
        )
        reading.character.report.misfit("count", template, count=number[1] or number[2])


def _read_block(reading: BlockReading, block: Block, usual_edition: int = 3) -> BlockReading:
    if block.title:
        reading.keep("name", block.title.text, block.title)
        _note_number_appearing(reading, block)
    entries = [entry for section in outline(block) for entry in entries_of(section)]
    of_kind: dict[PhraseKind, list[BlockEntry]] = defaultdict(list)
    for entry in entries:
        of_kind[entry.kind].append(entry)
    things = [entry for entry in entries if entry.kind in (PhraseKind.ATTACK, PhraseKind.ITEM)]
    check_count(len(things), MAX_ENTRIES, "attacks and items of gear")

    read_scores(reading, of_kind[PhraseKind.SCORES])
    for entry in (each for kind in _LEVELLED for each in of_kind[kind]):
        read_level(reading, entry)
    for entry in of_kind[PhraseKind.TRAIT]:
        read_trait(reading, entry)
    read_load(reading, things)
    pieces = [entry for entry in of_kind[PhraseKind.ITEM] if is_armour(entry)]
    read_armour(reading, of_kind[PhraseKind.SCORES], pieces)
    for entry in of_kind[PhraseKind.ITEM]:
        if not is_armour(entry):
            read_item(reading, entry)
    armed = [entry for entry in of_kind[PhraseKind.TRAIT] if search(_ARMED_TRAIT, entry.text)]
    read_attacks(reading, [*of_kind[PhraseKind.ATTACK], *armed])
    read_bestiary_damage(reading, of_kind[PhraseKind.SCORES])

    figures = "\n".join(entry.text for entry in entries if entry.kind is not PhraseKind.PROSE)
    headings = "\n".join(each.text[:30] for each in block.paragraphs)
    settle_edition(reading, figures, headings, usual_edition)
    prose, of_notes = of_kind[PhraseKind.PROSE], (Theme.PROSE, Theme.GENERAL)
    reading.character.remarks = [each.text for each in prose if each.theme in of_notes]
    reading.report_unread(entries)
    return reading
