"""What a result assumes: the edition that was played, and what the rules do not model.

A ruleset gives one `Caveat` for each omission. They are put into words here, in brief or in full.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tussle.core.narrator import first_few, name_all
from tussle.core.notes import Leaves
from tussle.core.plumbing.grouping import grouped

_MOST_THINGS = 3  # the most omissions that a brief line lists for each side that they favour
_MOST_NAMES = 4


@dataclass(frozen=True)
class Caveat:
    """Something of a fighter's that is not modelled or, with no `who`, a remark on the fight."""

    text: str
    who: str = ""  # a fighter, or a group of copies
    fighters: tuple[str, ...] = ()  # the name of each fighter that `who` covers
    side: str = ""
    brief: str = ""  # its short name, which several may share; empty if `text` is short enough
    matters: bool = True  # it could change this fight
    leaves: Leaves = Leaves.UNKNOWN  # whether the fighter is weaker or stronger without it
    favours: str | None = None  # the side or sides that gain by its being left out
    grave: bool = False  # it is a large part of the fighter's strength or weakness


@dataclass(frozen=True)
class Basis:
    """A result's caveats, and its edition, which is None if the ruleset has only one."""

    edition: str | None = None
    caveats: tuple[Caveat, ...] = ()

    def adding(self, caveats: Iterable[Caveat]) -> "Basis":
        return replace(self, caveats=tuple(dict.fromkeys([*self.caveats, *caveats])))

    def noting(self, sentences: Iterable[str]) -> "Basis":
        """A copy whose caveats begin with these sentences."""
        return replace(self, caveats=tuple(map(Caveat, sentences))).adding(self.caveats)

    def about(self, names: Iterable[str]) -> "Basis":
        """A copy with only the caveats on these fighters."""
        wanted = set(names)
        theirs = (each for each in self.caveats if wanted.intersection(each.fighters))
        return replace(self, caveats=tuple(theirs))

    @property
    def base(self) -> str:
        """The sentence that says which base is in use, if the ruleset has a choice of them."""
        return f"These house rules over the {self.edition} edition." if self.edition else ""

    @property
    def in_brief(self) -> list[str]:
        """A line for each fighter, with only what could change this fight."""
        return _lines([each for each in self.caveats if each.matters], brief=True)

    @property
    def in_full(self) -> list[str]:
        """A line for each fighter, with everything."""
        return _lines(self.caveats, brief=False)

    @property
    def has_more(self) -> bool:
        """Whether the brief lines leave anything unsaid."""
        return self.in_brief != self.in_full

    @property
    def warning(self) -> str:
        """A warning to show beside the win rate. It is empty unless much is not modelled."""
        grave = [each for each in self.caveats if each.grave]
        sentences = []
        for what, leaves in (("strength", Leaves.WEAKER), ("weakness", Leaves.STRONGER)):
            if lacking := [each for each in grave if each.leaves is leaves]:
                names = name_all([each.who for each in lacking], _MOST_NAMES)
                sentences.append(f"Much of the {what} of {names} is not modelled.")
        favoured = {each.favours for each in grave}
        if len(favoured) == 1 and None not in favoured:
            sentences.append(f"So these figures favour {favoured.pop()}.")
        elif grave:
            sentences.append("So these figures may be far out, either way.")
        return " ".join(sentences)


def _lines(caveats: Sequence[Caveat], *, brief: bool) -> list[str]:
    """A line for each fighter. Fighters of one side who have the same caveats share one."""
    by_fighter = grouped(((each.who, each.side), each) for each in caveats if each.who)
    alike = grouped(
        ((side, " ".join(_sentences(own, brief=brief))), who)
        for (who, side), own in by_fighter.items()
    )
    lines = [each.text for each in caveats if not each.who]
    for (_, words), names in alike.items():
        named = name_all(names, _MOST_NAMES if brief else len(names))
        lines.append(f"{named}: not modelled, {words}")
    return lines


def _sentences(caveats: Sequence[Caveat], *, brief: bool) -> Iterator[str]:
    """One fighter's caveats, gathered by the side that gains from their being left out."""
    for position, favours in enumerate(dict.fromkeys(each.favours for each in caveats)):
        things = [
            (brief and each.brief) or each.text for each in caveats if each.favours == favours
        ]
        listed = "; ".join(first_few(things, _MOST_THINGS if brief else len(things)))
        opening = "In" if position else "in"  # the first goes on from the fighter's name
        yield f"{opening} favour of {favours or 'either side'}: {listed.removesuffix('.')}."
