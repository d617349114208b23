"""Setting a fight up on the fourth edition, and converting a third-edition sheet to it."""

import math
import re
from dataclasses import replace

from tussle.close_combat.engine.editions.fourth.defences import FourthDefences
from tussle.close_combat.engine.editions.fourth.healing import FourthHealing
from tussle.close_combat.engine.editions.fourth.injuries import FourthInjuries
from tussle.close_combat.engine.editions.fourth.manoeuvres import FourthManoeuvres
from tussle.close_combat.engine.editions.fourth.scores import FourthScores, under_load
from tussle.close_combat.engine.editions.fourth.wounds import FourthWounds
from tussle.close_combat.engine.state.armour import Armour
from tussle.close_combat.engine.state.edition import Edition
from tussle.close_combat.engine.state.gear import Kind, WeaponType
from tussle.close_combat.engine.state.sheet import JUDO, KARATE, Skill
from tussle.close_combat.scenario.editions.third import Mobility, Physique, ThirdSetUp
from tussle.close_combat.scenario.gear.attacks import form_of
from tussle.close_combat.scenario.schema import FighterForm

_FENCING = re.compile(r"fencing|rapier|sab(er|re)|smallsword|main.gauche")
_UNBALANCED = re.compile(r"\b(axe|mace|halberd)\b")


class FourthSetUp(ThirdSetUp):
    name = "fourth"

    def rules(self) -> Edition:
        return Edition(
            self.name,
            scores=FourthScores(vars(self.numbers)),
            manoeuvres=FourthManoeuvres(),
            healing=FourthHealing(),
            defences=FourthDefences(vars(self.numbers)),
            injuries=FourthInjuries(),
            wounds=FourthWounds(vars(self.numbers)),
        )

    def converted(self, form: FighterForm) -> FighterForm:
        """A third-edition sheet keeps its hit points, and its Dodge is worked out again."""
        if form.sheet_edition != "third":
            return form
        changes = {"hp": form.ht if form.hp is None else form.hp, "dodge": None}
        return form.model_copy(update=changes)

    def hit_points(self, form: FighterForm) -> int:
        return max(1, form.st)

    def slowed_at(self, full_hp: int) -> int:
        """Wounds slow a fighter at under a third of his hit points."""
        return (full_hp - 1) // 3

    def fatigue_points(self, form: FighterForm) -> int:
        return form.ht if form.fp is None else form.fp

    def will(self, form: FighterForm) -> int:
        return form.will if form.willpower is None else form.willpower - form.iq

    def encumbrance(self, form: FighterForm, lift: int) -> int:
        return super().encumbrance(form, lift) if form.encumbrance is None else form.encumbrance

    def mobility(self, form: FighterForm, physique: Physique) -> Mobility:
        """Dodge includes traits, as a sheet prints it. Beasts follow the same rules."""
        speed, level = physique.speed, physique.encumbrance
        if form.move is not None:
            move, basic_move = form.move, math.ceil(form.move * 5 / (5 - level))
        else:
            basic_move = max(1, int(speed)) if form.basic_move is None else form.basic_move
            move = under_load(basic_move, level)
        air_move = under_load(max(1, int(2 * speed)), level) if physique.flies else 0
        traits = sum(row.amount for row in physique.trait_rows if row.kind in ("defence", "dodge"))
        dodge = max(1, int(speed) + self.numbers.defense_base + traits - level)
        return Mobility(
            move,
            air_move if form.air_move is None else form.air_move,
            dodge if form.dodge is None else form.dodge,
            basic_move,
        )

    def under_load(self, skill: Skill, encumbrance: int, fencing: bool = False) -> Skill:
        """Load bars no skill, but its level comes off Judo, Karate and fencing."""
        hindered = fencing or skill.bit & (JUDO | KARATE)
        return Skill(skill.name, skill.level, skill.bit, encumbrance) if hindered else skill

    def armour(self, piece: Armour) -> Armour:
        """Fourth-edition armour has no PD."""
        return replace(piece, pd=0, impaling_pd=0)

    def shield_bonus(self, form: FighterForm, pd: int) -> int:
        """A shield's DB is one less than its PD, but at least 1."""
        return min(pd, max(1, pd - 1)) if form.db is None else form.db

    def fit(self, weapon: WeaponType) -> None:
        """Infer what a weapon does not state from its kind. No hand weapon needs re-readying."""
        form = form_of(weapon)
        if form.parry_modifier is not None:
            weapon.parry = form.parry_modifier
        elif form.parry is True and weapon.kind is Kind.KNIFE:
            weapon.parry = self.numbers.knife_parry
        elif form.parry is True and weapon.skill == "staff":
            weapon.parry = self.numbers.staff_parry
        weapon.fencing = bool(
            _FENCING.match(weapon.skill) if form.fencing is None else form.fencing
        )
        for attack in weapon.attacks:
            if attack.missile is not None and attack.missile.rate > 1:
                attack.missile.rapid = True
        if not weapon.ranged:
            heavy = weapon.ready > 0 or bool(_UNBALANCED.search(weapon.name.lower()))
            weapon.unbalanced = heavy if form.unbalanced is None else form.unbalanced
            weapon.ready = 0
