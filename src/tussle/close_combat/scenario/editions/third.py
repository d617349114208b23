"""Setting a fight up on the third edition, and converting a fourth-edition sheet to it."""

from dataclasses import dataclass

from tussle.close_combat.engine.editions.third.defences import ThirdDefences
from tussle.close_combat.engine.editions.third.healing import ThirdHealing
from tussle.close_combat.engine.editions.third.injuries import ThirdInjuries
from tussle.close_combat.engine.editions.third.manoeuvres import ThirdManoeuvres
from tussle.close_combat.engine.editions.third.scores import ThirdScores
from tussle.close_combat.engine.editions.third.wounds import ThirdWounds
from tussle.close_combat.engine.state.armour import Armour
from tussle.close_combat.engine.state.edition import Edition
from tussle.close_combat.engine.state.gear import Kind, WeaponType
from tussle.close_combat.engine.state.sheet import JUDO, KARATE, Skill, TraitRow
from tussle.close_combat.scenario.gear.attacks import form_of, weapon_type
from tussle.close_combat.scenario.gear.forms import ArmorForm, WeaponForm
from tussle.close_combat.scenario.numbers import NO_CHANGES, NumberChanges
from tussle.close_combat.scenario.schema import FighterForm
from tussle.close_combat.scenario.values import DrByPart

_PD_FROM_DR = ((6, 4), (4, 3), (2, 2), (1, 1))  # as plate, mail, heavy and light leather have it
_LIGHT = 1  # the most encumbrance that Judo and Karate allow


@dataclass(frozen=True)
class Physique:
    """What a fighter's Move and Dodge are derived from, besides the figures in his entry."""

    speed: float
    lift: int
    encumbrance: int
    flies: bool
    has_arms: bool
    trait_rows: tuple[TraitRow, ...]


@dataclass(frozen=True)
class Mobility:
    move: int
    air_move: int
    dodge: int
    basic_move: int


class ThirdSetUp:
    """The edition of one fight while it is set up. `replaced` is the scenario's `[base]` table."""

    name = "third"

    def __init__(self, replaced: NumberChanges = NO_CHANGES) -> None:
        self.replaced = replaced
        self.numbers = replaced.numbers(self.name)
        self.edition = self.rules()

    def rules(self) -> Edition:
        return Edition(
            self.name,
            scores=ThirdScores(vars(self.numbers)),
            manoeuvres=ThirdManoeuvres(),
            healing=ThirdHealing(),
            defences=ThirdDefences(),
            injuries=ThirdInjuries(),
            wounds=ThirdWounds(),
        )

    def converted(self, form: FighterForm) -> FighterForm:
        """The entry in this edition's terms. A fourth-edition sheet loses Dodge and gains PD."""
        if form.sheet_edition != "fourth":
            return form
        changes: dict[str, object] = {
            "hp": form.st if form.hp is None else form.hp,
            "dodge": None,
            "pd": form.pd or _pd_for(form.worn_dr),
            "wears": [_with_pd(piece) for piece in form.wears],
        }
        return form.model_copy(update=changes)

    def hit_points(self, form: FighterForm) -> int:
        """The hit points of a fighter whose entry gives none."""
        return form.ht

    def slowed_at(self, full_hp: int) -> int:
        """The hit points at which wounds slow a fighter. A tiny one is not slowed until hurt."""
        return min(3, full_hp - 1)

    def fatigue_points(self, form: FighterForm) -> int:
        return form.st

    def will(self, form: FighterForm) -> int:
        """What the fighter adds to IQ for a Will roll."""
        return form.will

    def encumbrance(self, form: FighterForm, lift: int) -> int:
        return self.edition.scores.encumbrance(lift, form.load)

    def mobility(self, form: FighterForm, physique: Physique) -> Mobility:
        """Running and Enhanced Move add to Move alone. A beast has a Dodge of its own."""
        speed, level = physique.speed, physique.encumbrance
        basic_move = int(speed) if form.basic_move is None else form.basic_move
        if form.move is not None:
            move = dodge = form.move
        elif not basic_move and form.basic_move is not None:
            move, dodge = 0, max(1, int(speed) - level)
        elif form.load > self.numbers.load_limit * physique.lift and form.basic_move is None:
            move = dodge = 0
        else:
            running = int(speed + form.level("running") / 8) - int(speed)
            move = int(max(1, basic_move + running - level) * form.enhanced_move)
            dodge = max(1, basic_move - level)
        air_move = max(1, int(2 * speed) - level) if physique.flies else 0
        air_move = air_move if form.air_move is None else form.air_move
        if not physique.has_arms:
            dodge = min(10, max(form.dx, move, air_move) // 2)
        return Mobility(move, air_move, dodge if form.dodge is None else form.dodge, basic_move)

    def under_load(self, skill: Skill, encumbrance: int, fencing: bool = False) -> Skill | None:
        """A skill as encumbrance leaves it, or None if encumbrance bars it."""
        return None if encumbrance > _LIGHT and skill.bit & (JUDO | KARATE) else skill

    def armour(self, piece: Armour) -> Armour:
        return piece

    def shield_bonus(self, form: FighterForm, pd: int) -> int:
        """What a shield with this PD adds to defences."""
        return pd

    def weapon(self, name: str, form: WeaponForm) -> WeaponType:
        weapon = weapon_type(name, form)
        self.fit(weapon)
        return weapon

    def fit(self, weapon: WeaponType) -> None:
        """Adjust a weapon for this edition. Knives and staves have their own rules for parrying."""
        form = form_of(weapon)
        if form.unbalanced is not None and form.ready is None and "axe/mace" in weapon.skill:
            weapon.ready = 1
        if weapon.kind is not Kind.KNIFE and weapon.skill not in ("staff", "fencing"):
            weapon.parry += form.parry_modifier or 0


def _pd_for(dr: DrByPart) -> DrByPart:
    """Fourth-edition armour has no PD, so it is given that of third-edition armour of its DR."""
    return _most_pd(dr) if isinstance(dr, int) else {part: _most_pd(dr[part]) for part in dr}


def _most_pd(dr: DrByPart) -> int:
    most = dr if isinstance(dr, int) else max(dr.values(), default=0)
    return next((pd for least, pd in _PD_FROM_DR if most >= least), 0)


def _with_pd(piece: str | ArmorForm) -> str | ArmorForm:
    if isinstance(piece, str) or "pd" in piece.model_fields_set:
        return piece
    return piece.model_copy(update={"pd": _most_pd(piece.dr)})
