"""Going out of the fight."""

from tussle.close_combat.engine.mechanics.dropping import drop_weapons
from tussle.close_combat.engine.mechanics.falling import fall
from tussle.close_combat.engine.mechanics.relocating import relocate
from tussle.close_combat.engine.state.body import BOTH_HANDS
from tussle.close_combat.engine.state.fighter import NOBODY, Fate, Fighter, Surprise
from tussle.close_combat.engine.state.hexes import NOWHERE
from tussle.close_combat.engine.state.holds import let_go
from tussle.close_combat.engine.state.melee import Melee
from tussle.core.referee import Referee


def put_out(ref: Referee, melee: Melee, fighter: Fighter, fate: Fate) -> None:
    """He takes no more part, and lets go of everything."""
    fighter.fate = fate
    fighter.stunned = False
    fighter.surprise = Surprise.NONE
    fighter.frozen = 0
    fighter.unaware = False
    melee.in_doubt = True
    let_go(melee, fighter)
    fighter.on_top_of = NOBODY
    if fate is Fate.FLED:
        ref.tell("{} flees.", fighter)
        relocate(melee, fighter, NOWHERE, fighter.facing)
        return
    if fate is Fate.YIELDED:
        ref.tell("{} yields.", fighter)
    else:
        ref.tell("{} is {}.", fighter, fate)
        fall(ref, melee, fighter)
    drop_weapons(ref, melee, fighter, BOTH_HANDS)
