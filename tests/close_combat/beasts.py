"""Invented creatures and missile weapons for the rule tests."""

from tests.close_combat.kit import arena

FANGS = {"name": "fangs", "attack": "1d imp, reach C", "level": 13, "holds": True}
CLAWS = {"name": "claws", "attack": "1d cut, reach C-1", "level": 14}
HOUND = {"body": "quadruped", "natural": [FANGS]}
CAT = {"body": "quadruped", "natural": [CLAWS]}
SNAKE = {"body": "serpent", "st": 16, "dx": 12}

BOW = {
    "name": "yew bow", "kind": "bow", "hands": 2, "attacks": "1d+1 imp",
    "snap_shot": 14, "accuracy": 3, "range": [20, 30],
}  # fmt: skip
GUN = {
    "name": "gun", "kind": "pistol", "attacks": "2d pi",
    "snap_shot": 0, "shots": 4, "rate": 3, "recoil": 2,
}  # fmt: skip
ARCHER = {"wields": [BOW], "skills": {"bow": 13}}
GUNMAN = {"wields": [GUN], "skills": {"guns": 20}}


def with_traits(*traits, **keys):
    return {"traits": list(traits), **keys}


def striking(attack, bo=None, **scenario):
    """Al can hit anywhere with a tail that does this, and Bo cannot defend."""
    tail = {"name": "tail", "attack": f"{attack}, reach 1", "level": 25}
    return arena({"natural": [tail]}, {"unaware": True, **(bo or {})}, **scenario)
