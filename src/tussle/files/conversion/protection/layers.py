"""A sheet's one DR for each part, sorted into rigid, soft, flexible and ablative DR.

Sheets add every layer into one figure, even a layer that only stops fire or that wears away. So
each layer is found, taken out of the figure, and put back with its limits.
"""

import re
from collections import defaultdict
from collections.abc import Iterator

from tussle.close_combat.scenario.gear.armour import is_soft
from tussle.core.notes import Circumstance, Leaves, Severity, Sort
from tussle.core.spelling import fold
from tussle.files.conversion.draft import FighterDraft, trait_title
from tussle.files.conversion.protection.armour import is_flexible, worn_over
from tussle.files.conversion.protection.limits import DrLimits, limits_of
from tussle.files.sheets.protection import ALL_BUT_EYES, DrLayer, Protection, parts_covered
from tussle.files.sheets.traits import SheetTrait

ByPart = dict[str, Protection]

_DR_TRAIT = r"^(dr|damage resistance|toughness)\b"


class SortedDr:
    """The DR of each part by its kind. `totals` are the sheet's, less the skull's own."""

    def __init__(self, draft: FighterDraft, totals: ByPart) -> None:
        self.rigid: ByPart = defaultdict(Protection)
        self.soft: ByPart = defaultdict(Protection)  # by its name alone, such as hide or leather
        self.flexible: ByPart = defaultdict(Protection)  # as the sheet marks it
        self.ablative: list[tuple[DrLayer, DrLimits]] = []
        self.worn = {part: dr.dr for part, dr in totals.items()}  # what no trait gives
        self._draft = draft
        self._unexplained = dict(totals)  # what no layer has accounted for so far
        itemised = draft.character.layers
        for layer in itemised:
            self._place(layer, limits_of(layer), counted=True)
        listed = {layer.trait for layer in itemised}
        self._place_traits([each for each in draft.take(_DR_TRAIT) if each not in listed])
        for part, dr in self._unexplained.items():
            self._place_rest(part, dr, starred=totals[part].flexible)

    def _place_traits(self, traits: list[SheetTrait]) -> None:
        """The traits that the sheet does not tie to any location. Plain DR is placed first."""
        layers = [(layer, limits_of(layer)) for layer in self._layers_of(traits)]
        layers.sort(key=lambda pair: pair[1].special)
        unplaced = sum(_level(layer) for layer, _ in layers)
        for layer, limits in layers:
            counted = self._is_counted(layer, limits, unplaced)
            unplaced -= _level(layer)
            addable = limits.special or not self._draft.character.dr_includes_traits
            if counted or (addable and not limits.unmodelled):
                self._place(layer, limits, counted)
            elif layer.trait:
                what = f"{trait_title(layer.trait)}: the sheet gives no part this DR"
                report = self._draft.report
                report.leave_out(Sort.ARMOUR, Severity.NOTABLE, what, points=layer.trait.points)

    def _layers_of(self, traits: list[SheetTrait]) -> Iterator[DrLayer]:
        """A trait covers all but the eyes, unless it is Partial."""
        for trait in traits:
            if not trait.group:
                typed = re.search(r"\d{1,5}", trait.name)
                level = Protection(max(0, int(typed[0] if typed else trait.level or 1)))
                parts = parts_covered("; ".join(trait.remarks)) or ALL_BUT_EYES
                remarks = [each for each in trait.remarks if not parts_covered(each)]
                yield DrLayer(trait.name, dict.fromkeys(parts, level), remarks, trait)

    def _is_counted(self, layer: DrLayer, limits: DrLimits, unplaced: int) -> bool:
        """Whether the sheet's figures include a trait's DR, judging by whether they have room.

        `unplaced` is the DR of this trait and of all those that are still to be placed.
        """
        character = self._draft.character
        room = [dr.dr for part, dr in self._unexplained.items() if part in layer.parts]
        if not character.dr_includes_traits or not room:
            return False
        if not limits.special:
            return max(room) > 0
        if character.typed:  # A stat block's figure leaves such DR out, unless it is the exact sum.
            return max(room) == unplaced
        return min(room) >= _level(layer)

    def _place(self, layer: DrLayer, limits: DrLimits, counted: bool) -> None:
        parts = {part: dr.at_least_zero() for part, dr in layer.parts.items()}
        if counted:
            totals = self._unexplained
            parts = {part: dr.at_most(totals[part]) for part, dr in parts.items() if part in totals}
            for part, dr in parts.items():
                totals[part] -= dr
                self.worn[part] -= dr.dr if layer.trait else 0
        if layer.trait:
            self._draft.used.add(layer.trait)
            if is_membrane(layer.trait):  # which the rules add for themselves
                return
            self._report(layer, layer.trait, limits, counted)
        if (harms := limits.harms) is not None:
            # A figure that the sheet already ties to one type is not limited a second time.
            parts = {part: dr.only_against(harms) if dr.dr else dr for part, dr in parts.items()}
        if limits.ablative:
            self.ablative.append((DrLayer(layer.name, parts), limits))
        else:
            kind = self.flexible if limits.flexible else self.soft if limits.soft else self.rigid
            for part, dr in parts.items():
                kind[part] += dr

    def _place_rest(self, part: str, dr: Protection, starred: int) -> None:
        """The DR that is left is armour: flexible if it is marked so, or soft by its name."""
        unmarked = min(self.soft[part].dr, max(0, starred - self.flexible[part].dr - dr.dr))
        self.flexible[part] += Protection(unmarked)  # the star was for a layer that is placed
        self.soft[part] -= Protection(unmarked)
        worn = worn_over(self._draft.character.items, part)
        flexible = Protection(max(0, starred - self.flexible[part].dr))
        if (starred and flexible.dr >= dr.dr) or (worn and all(map(is_flexible, worn))):
            flexible = dr
        soft = worn and all(is_soft(each.name) or is_flexible(each) for each in worn)
        self.flexible[part] += flexible
        (self.soft if soft else self.rigid)[part] += dr - flexible

    def _report(self, layer: DrLayer, trait: SheetTrait, limits: DrLimits, counted: bool) -> None:
        report, level = self._draft.report, _level(layer)
        if limits.harms is not None and counted and level:
            template = "DR is less than the sheet shows, which counts {trait} against every blow."
            report.converted("dr", template, trait=trait_title(trait))
        if limits.causes and level:
            leave_out_dr_against(self._draft, "/".join(limits.causes), level, trait.points)
        if limits.against_missiles:
            what = f"{trait_title(trait)}: here it stops only bullets"
            missiles = [Circumstance.MISSILES]
            report.leave_out(Sort.ARMOUR, Severity.NOTABLE, what, matters_if=missiles)
        for remark in limits.unmodelled:
            if "hardened" in fold(remark):
                divisor = [Circumstance.DIVISOR]
                what = f"The hardening of {trait.name}"
                report.leave_out(Sort.ARMOUR, Severity.MINOR, what, matters_if=divisor)
            elif re.search("absor|reflec", fold(remark)):
                report.leave_out(Sort.ARMOUR, Severity.MINOR, f"{trait.name}: {remark}")
            else:
                self._draft.leave_out_limit(Severity.MINOR, f"The limits of {trait_title(trait)}")


def leave_out_dr_against(
    draft: FighterDraft, cause: str, amount: int, points: float | None = None
) -> None:
    """Name DR against something, such as cold, that is not one of the rules' types of damage."""
    what, only_if = f"DR {amount:+} against {cause}", [Circumstance.CAUSE]
    leaves = Leaves.WEAKER if amount > 0 else Leaves.STRONGER
    draft.report.leave_out(
        Sort.ARMOUR, Severity.MINOR, what, leaves, matters_if=only_if, cause=cause, points=points
    )


def is_membrane(trait: SheetTrait) -> bool:
    return fold(trait.name).startswith("nictitating membrane")


def _level(layer: DrLayer) -> int:
    return max((dr.dr for dr in layer.parts.values()), default=0)
