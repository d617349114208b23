"""The weapons on a GCS sheet's traits, skills, spells and gear."""

import re
from collections.abc import Iterator

from tussle.core.spelling import fold
from tussle.files.sheets.attacks import SheetAttack
from tussle.files.sheets.character import Character
from tussle.files.sheets.gcs.rows import Feature, meets, modifier_names, resolved, tags, title
from tussle.files.sheets.nodes import JsonNode
from tussle.files.sheets.origins import SheetFigure
from tussle.files.sheets.skills import stem


class WeaponReader:
    """Reads attacks as GCS saved them, and works out what an early sheet did not save."""

    def __init__(self, character: Character, features: list[Feature]) -> None:
        self.scores = character.scores
        self.origins = character.origins
        self.levels: dict[str, float] = {}
        for name, level in (character.skills | character.techniques).items():
            for key in (fold(name), stem(name)):
                self.levels[key] = max(level or 0, self.levels.get(key, 0))
        self.bonuses = [each for each in features if each.kind == "weapon_bonus"]

    def of(self, row: JsonNode) -> Iterator[SheetAttack]:
        for weapon in row["weapons"]:
            if not weapon["hide"]:
                attack = self._attack(weapon, row)
                saved = weapon["calc"]["damage"]
                origin = saved.origin if saved.text else weapon["damage"].as_basis
                self.origins[SheetFigure("attack", attack.title)] = origin
                yield attack

    def default_level(self, default: JsonNode, row: JsonNode) -> float | None:
        """The level that a default gives, or None if the character lacks the skill behind it."""
        if default["name"]:
            level = self.levels.get(fold(title(default, row)))
        else:
            level = self.scores.get(default["type"].text.lower())
        return level + default["modifier"].amount if level else None

    def _attack(self, weapon: JsonNode, row: JsonNode) -> SheetAttack:
        def figure(key: str) -> str:
            return (weapon["calc"][key] or weapon[key]).text

        def level(default: JsonNode) -> float:
            return self.default_level(default, row) or 0

        # Of the skills that the weapon is made for, the character's best.
        skills = [each for each in weapon["defaults"] if each["name"]]
        skill = max(
            skills, key=lambda each: (each["modifier"].amount, level(each)), default=JsonNode()
        )
        strength = weapon["damage"]["st"].text
        attack = SheetAttack(
            resolved(weapon["usage"], row),
            weapon["calc"]["damage"].text,
            figure("reach"),
            title(skill, row),
            weapon["calc"]["level"].number or None,
            ranged=weapon["type"].text == "ranged_weapon"
            or ("type" not in weapon and weapon["id"].text.startswith("W")),
            owner=resolved(row["description"] or row["name"], row),
            swung="sw" in strength if re.search("thr|sw", strength) else None,
            parry=weapon["parry"].text,
            printed_parry=weapon["calc"]["parry"].text,
            printed_block=weapon["calc"]["block"].text,
            strength=figure("strength"),
            accuracy=figure("accuracy"),
            range=figure("range"),
            rate=figure("rate_of_fire"),
            shots=figure("shots"),
            bulk=figure("bulk"),
            recoil=figure("recoil"),
            notes=weapon["usage_notes"].text,
            modifiers=modifier_names(row),
        )
        if attack.level is None and "calc" not in weapon:
            attack.level = max(map(level, weapon["defaults"]), default=0) or None
        attack.unrolled = attack.level is None and not (weapon["defaults"] or row["description"])
        if not attack.damage:
            self._work_out_damage(attack, weapon["damage"], row)
        return attack

    def _work_out_damage(self, attack: SheetAttack, damage: JsonNode, row: JsonNode) -> None:
        base = "".join(re.findall("thr|sw", damage["st"].text))
        dice = damage["base"].text
        sign = "+" if base and dice[:1].isdigit() else ""
        divisor = f"({damage['armor_divisor'].text})" if damage["armor_divisor"] else ""
        attack.damage = damage.text or f"{base}{sign}{dice}{divisor} {damage['type'].text}".strip()
        attack.per_die = int(damage["modifier_per_die"].amount)
        for bonus in self.bonuses:
            if not self._applies(bonus, attack, row):
                continue
            if bonus.row["per_level"] or bonus.row["per_die"]:
                attack.per_die += int(bonus.amount)
            else:
                attack.bonus += int(bonus.amount)

    def _applies(self, bonus: Feature, attack: SheetAttack, row: JsonNode) -> bool:
        test = bonus.row
        selection = fold(test["selection_type"].text)
        if selection == "this weapon":
            return bonus.owner.value is row.value
        if test["percent"] or not meets(test["tags"] or test["category"], *tags(row)):
            return False
        if selection == "weapons with name":
            return meets(test["name"], attack.owner) and meets(test["specialization"], attack.mode)
        level = self.levels.get(fold(attack.skill))
        if not level or not meets(test["name"], stem(attack.skill)):
            return False
        over = level - (self.scores.get("dx") or 0) - test["level"]["qualifier"].amount
        passes = {"is": over == 0, "at least": over >= 0, "at most": over <= 0}
        return passes.get(fold(test["level"]["compare"].text), True)
