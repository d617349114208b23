"""Who hurts whom, and with what. It is counted over the first few fights of a run."""

from typing import Final, final

from tussle.core.game import GameAction, Scene

BLAMED_FIGHTS: Final = 300
_PUT_OUT: Final = 10  # putting a fighter out counts as so many points, since a hold may deal none


@final
class _Victim:
    def __init__(self, index: int) -> None:
        self.index: Final = index
        self.loss_before = 0


@final
class Blame:
    """The damage dealt so far. `points` is keyed by victim, attacker, and weapon or move."""

    def __init__(self, sides: tuple[str, ...]) -> None:
        self.points: Final[dict[tuple[int, int, str], int]] = {}
        foes = {
            side: [_Victim(index) for index, other in enumerate(sides) if other != side]
            for side in set(sides)
        }
        self._foes_of: Final = [foes[side] for side in sides]

    def before_action(self, scene: Scene) -> None:
        for victim in self._foes_of[scene.actor]:
            victim.loss_before = loss_of(scene, victim.index)

    def after_action(self, scene: Scene, actor: int, action: GameAction) -> None:
        for victim in self._foes_of[actor]:
            if loss := blamed(scene, victim.index, actor, victim.loss_before):
                key = victim.index, actor, action.means()
                self.points[key] = self.points.get(key, 0) + loss


def blamed(scene: Scene, victim: int, actor: int, loss_before: int) -> int:
    """The points that an action has cost one of the actor's foes."""
    loss = loss_of(scene, victim) - loss_before
    return loss if loss > 0 and scene.sides[victim] != scene.sides[actor] else 0


def loss_of(scene: Scene, fighter: int) -> int:
    return scene.harm(fighter) + (_PUT_OUT if scene.is_out(fighter) else 0)
