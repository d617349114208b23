"""A spell, a trap or a fall: damage that lands like any blow, though nobody struck it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from tussle.close_combat.engine.mechanics.ending import judge_afresh
from tussle.close_combat.engine.mechanics.movement.pushing import drive_back
from tussle.close_combat.engine.mechanics.wounding.damage import can_harm, can_touch, past_dr
from tussle.close_combat.engine.mechanics.wounding.injury import heal, wound
from tussle.close_combat.engine.state import events
from tussle.close_combat.engine.state.body import BODY, TORSO, Location
from tussle.close_combat.engine.state.conditions import REELING
from tussle.close_combat.engine.state.fighter import Fate, Fighter
from tussle.close_combat.engine.state.gear import (
    AFFECTS_INSUBSTANTIAL,
    SPECTRAL_TAGS,
    Harm,
    Impact,
    StoppedBy,
    impact_of,
)
from tussle.close_combat.engine.state.hexes import DIRECTIONS, NOWHERE, bearing, opposite
from tussle.close_combat.engine.state.melee import Melee
from tussle.close_combat.engine.state.traits import INSUBSTANTIAL
from tussle.close_combat.engine.turns import end_turn, put_off_turn
from tussle.close_combat.scenario.notation import parse_type
from tussle.close_combat.scenario.values import short_direction
from tussle.close_combat.words.vocabulary import LOCATION_WORDS
from tussle.core.errors import InvalidActionError, TussleError
from tussle.core.gm_damage import Effect, GmDamage
from tussle.core.referee import Referee
from tussle.core.spelling import fold, lookup, meaning_of

_NO_KNOCKBACK, _PAST_DR = "no knockback", "past dr"
_PARTS = {word: part for word, part in LOCATION_WORDS.items() if part in BODY}
_CLAUSES = re.compile(
    rf"(?i)(?:^|,? )((?:at|to|from)(?: the)?|tagged|tags?|{_NO_KNOCKBACK}|{_PAST_DR})(?= |$)"
)
# The particular that each clause gives, by its first word.
_PARTICULARS = {"at": "location", "to": "location", "from": "source", "no": "knockback"}
_PARTICULARS |= {"past": "armour", "tag": "tag", "tags": "tag", "tagged": "tag"}


@dataclass(frozen=True)
class _Blow:
    impact: Impact
    location: Location
    part: str  # the location, as the edition names it
    source: str  # a fighter or a direction; if empty, it comes from in front
    knocks_back: bool

    def __str__(self) -> str:
        impact = self.impact
        words = [
            f"({impact.divisor:g})" if impact.divisor != 1 else "",
            f"{impact.harm} at {self.part}",
            f"tagged {', '.join(sorted(impact.tags))}" if impact.tags else "",
            f"from {self.source}" if self.source else "",
            "" if self.knocks_back else _NO_KNOCKBACK,
            _PAST_DR if impact.stopped_by is StoppedBy.NO_DR else "",
        ]
        return " ".join(filter(None, words))

    def land(self, ref: Referee, melee: Melee, fighter: int, damage: int) -> None:
        victim, location = melee.fighters[fighter], self.location
        if victim.sheet.lacks(location):
            ref.report(events.NO_SUCH_PART, victim, part=location)
            location = TORSO
        direction = self._direction(melee, victim)
        stopped = not past_dr(victim, damage, self.impact, location)
        wound(ref, melee, victim, damage, self.impact, location)
        if not can_harm(None, victim, self.impact):
            ref.report(events.TAG_NEEDED, victim, thing=AFFECTS_INSUBSTANTIAL)
        melee.alert(victim)
        if self.knocks_back and can_touch(None, victim):
            drive_back(ref, melee, victim, damage, self.impact.harm, direction, stopped)

    def _direction(self, melee: Melee, victim: Fighter) -> int:
        backwards = opposite(victim.facing)
        if self.source in melee.names:
            origin = melee.fighters[melee.names.index(self.source)].at
            return backwards if origin == NOWHERE else bearing(origin, victim.at, backwards)
        return opposite(DIRECTIONS.index(self.source)) if self.source else backwards


class CloseCombatDamage(GmDamage[Melee]):
    def choices(self, scene: Melee) -> Mapping[str, Sequence[str]]:
        return {
            "type": [harm.value for harm in Harm],
            "location": [scene.settings.edition.injuries.name_of(part) for part in BODY],
            "tag": ["", *_tags_that_matter(scene)],
            "armour": ["", _PAST_DR],
            "source": ["", *DIRECTIONS],
            "knockback": ["", _NO_KNOCKBACK],
        }

    def refusal(self, scene: Melee, fighter: int) -> str | None:
        victim = scene.fighters[fighter]
        if victim.fate is Fate.DEAD or victim.at == NOWHERE:
            gone = "is dead" if victim.fate is Fate.DEAD else "has left the fight"
            return f"{victim} {gone}. To undo that, set the status."
        return None

    def read(self, words: str) -> dict[str, str]:
        kind, *clauses = _CLAUSES.split(words)
        how = {"type": kind} if kind else {}
        for opener, rest in zip(map(fold, clauses[::2]), clauses[1::2], strict=True):
            if (key := _PARTICULARS[opener.split()[0]]) in how:
                raise InvalidActionError(
                    "After the amount, give a type and then, once each: at PART, from NAME or"
                    f" DIRECTION, tagged TAG, {_NO_KNOCKBACK}, {_PAST_DR}."
                )
            how[key] = opener + rest if opener in (_NO_KNOCKBACK, _PAST_DR) else rest.strip()
        return how

    def effect(self, scene: Melee, how: Mapping[str, str]) -> tuple[str, Effect[Melee]]:
        part = meaning_of(how.get("location", "torso"), _PARTS, "location")
        tags = _tags(scene, how["tag"]) if "tag" in how else frozenset()
        source = _source(scene, how["source"]) if "source" in how else ""
        if (harm := parse_type(how.get("type", "cr"))) is None:
            raise TussleError(
                f"{how['type'][:40]!r} is not a type of damage. Choose from: {', '.join(Harm)}."
            )
        for key, only in (("armour", _PAST_DR), ("knockback", _NO_KNOCKBACK)):
            lookup(how.get(key, only), [only], "option")
        impact = impact_of(*harm, tags, StoppedBy.NO_DR if "armour" in how else StoppedBy.ANY_DR)
        name = scene.settings.edition.injuries.name_of(part)
        blow = _Blow(impact, part, name, source, knocks_back="knockback" not in how)
        return str(blow), blow.land

    def heal(self, ref: Referee, scene: Melee, fighter: int, points: int) -> None:
        heal(ref, scene.fighters[fighter], points)

    def settle(self, ref: Referee, before: Melee, scene: Melee) -> None:
        """Damage to the actor counts as done just before his turn, unless he has begun it."""
        me, was = scene.fighters[scene.actor], before.fighters[scene.actor]
        disabled = not me.active or me.has(REELING)
        if scene.ready and not (scene.stepped or scene.moved or scene.strikes):
            if disabled or me.hp <= 0 < was.hp:
                put_off_turn(scene, me)
            else:
                me.shock, me.pain = me.shock + me.pain, 0
        judge_afresh(scene)
        if scene.ready and disabled:
            end_turn(ref, scene, struggled=False)


def _tags_that_matter(melee: Melee) -> list[str]:
    tags = {tag for fighter in melee.fighters for tag in fighter.sheet.vulnerable_to_tag}
    if any(fighter.sheet.has(INSUBSTANTIAL) for fighter in melee.fighters):
        tags.add(AFFECTS_INSUBSTANTIAL)
    return sorted(tags)


def _tags(melee: Melee, words: str) -> frozenset[str]:
    """Read tags. Any word will do, but a near miss of a tag that matters here is refused."""
    tags = frozenset(fold(word) for word in re.split(r",|\band\b", words)) - {""}
    if not tags:
        raise TussleError("Name a tag after that, like: tagged silver.")
    known = _tags_that_matter(melee)
    for tag in tags - {*known, *SPECTRAL_TAGS}:
        for meant in get_close_matches(tag, known, n=1, cutoff=0.8):
            # "unholy" is not a typo for "holy"
            if not tag.endswith(meant) and not meant.endswith(tag):
                raise TussleError(f"The tag {tag!r} matters to nobody. Did you mean {meant!r}?")
    return tags


def _source(melee: Melee, word: str) -> str:
    try:
        return lookup(word, melee.names, "fighter")
    except TussleError:
        return lookup(
            str(short_direction(word)), [*DIRECTIONS, *melee.names], "fighter or direction"
        )
