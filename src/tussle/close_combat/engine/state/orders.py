"""What the GM has told a fighter, or his side, to do."""

from typing import Final, final

ORDERS: Final[dict[str, str]] = {
    "target NAME": "Goes for that foe, group or side first, unless another has closed with him.",
    "guard NAME": "Stays by that ally, and fights whoever comes near.",
    "keep distance": "Backs away from any foe who nears, and shoots if he can.",
    "hold ground": "Stays where he is, never retreats, and strikes what comes within reach.",
    "take alive": "Prefers holds and blunt blows, and binds the beaten.",
}


@final
class Orders:
    """Other fighters are known by their index."""

    def __init__(self) -> None:
        self.targets: tuple[int, ...] = ()  # in order
        self.wards: tuple[int, ...] = ()
        self.keeps_distance = False
        self.holds_ground = False
        self.takes_alive = False
        self.routs_at = 0  # he runs once so many of his side are beaten; 0 for never
        self.wanted_by = ""  # the side that wins by taking him alive
