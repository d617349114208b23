"""Reading actions from words, and writing them as words."""

from tussle.brawling.engine.brawl import NOBODY, Brawl
from tussle.brawling.engine.game import CALL_VOLUNTEERS, AttackHero, MonsterAction, Volunteer
from tussle.core.errors import AmbiguousActionError, IllegalActionError, InvalidActionError
from tussle.core.spelling import fold, unknown
from tussle.core.views import Listing

_CALLS = ("call volunteers", "call for volunteers", "call", "volunteers")
_VERBS = ("attack", "volunteer", "call volunteers")
_TARGETING = "Choosing the target"
_ASKED_INSTEAD = {
    ("heroism",): "Heroism is offered to each hero once an attack is declared.",
    ("join", "absorb"): "Joining in is offered to each hero once an attack's dice are rolled.",
    ("strategy",): "The strategy test is offered to the target once an attack is declared.",
}


def parse(brawl: Brawl, text: str) -> MonsterAction:
    if not (brawl.heroes and brawl.monsters):
        raise IllegalActionError("A brawl takes two sides. Add a [[hero]] and a [[monster]].")
    words = fold(text)
    if words in _CALLS:
        return CALL_VOLUNTEERS
    verb, _, rest = words.partition(" ")
    if verb == "volunteer":
        return Volunteer(_hero(brawl, rest, verb))
    if verb == "attack":
        # A hero's name may itself end in "split".
        named = any(fold(hero.name) == rest for hero in brawl.heroes)
        split = not named and rest.rpartition(" ")[2] == "split"
        return AttackHero(_hero(brawl, rest.rpartition(" ")[0] if split else rest, verb), split)
    for verbs, when in _ASKED_INSTEAD.items():
        if verb in verbs:
            raise InvalidActionError(f"{when} Begin with 'attack {brawl.names[0]}'.")
    raise unknown(InvalidActionError, verb, _VERBS, "action")


def _hero(brawl: Brawl, words: str, verb: str) -> int:
    """The hero whose name is, or begins with, the words. With no words, the only target."""
    if not words and brawl.target != NOBODY:
        return brawl.target
    for position, name in enumerate(brawl.names):
        if fold(name) == words:
            if brawl.is_hero(position):
                return position
            raise InvalidActionError(
                f"{name} is a monster. Monsters attack and heroes answer in the same exchange,"
                f" so name a hero: '{verb} {brawl.names[0]}'."
            )
    fitting = [hero for hero in brawl.heroes if fold(hero.name).startswith(words)]
    fitting = [hero for hero in fitting if hero.alive] or fitting
    if len(fitting) == 1:
        return fitting[0].position
    if fitting:
        choices = " or ".join(f"'{verb} {hero.name}'" for hero in fitting[:6])
        raise AmbiguousActionError(f"Which hero? Say {choices}.")
    for hero in brawl.heroes:
        if words.startswith(fold(hero.name) + " "):
            extra = words.removeprefix(fold(hero.name)).strip()
            cure = "The only option is 'split'." if verb == "attack" else "Leave it out."
            raise InvalidActionError(f"{extra[:40]!r} is not an option of {verb}. {cure}")
    raise unknown(InvalidActionError, words, [hero.name for hero in brawl.heroes], "hero")


def listing(brawl: Brawl, action: MonsterAction) -> Listing:
    if isinstance(action, AttackHero):
        hero = brawl.names[action.hero]
        if action.split:
            return Listing(f"attack {hero} split", "Attacks", "strategy", "hurts", hero)
        return Listing(f"attack {hero}", "Attacks", "exchange", "hurts", hero)
    if isinstance(action, Volunteer):
        hero = brawl.names[action.hero]
        aim = "draws the attack"
        return Listing(f"volunteer {hero}", _TARGETING, "targets", aim, hero, chooser=hero)
    return Listing("call volunteers", _TARGETING, "targets", "")
