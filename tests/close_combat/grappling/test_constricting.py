import pytest

from tests.close_combat.beasts import HOUND, SNAKE, with_traits
from tests.close_combat.kit import Played, distribution, give_turn, refusal, state
from tests.close_combat.tangles import exactly, hold, lead, table, tangle


@pytest.mark.parametrize(
    ("bo", "resists", "dr"),
    [
        ({"st": 12}, 12, 0),
        ({"ht": 13}, 13, 0),
        ({"wears": "mail"}, 10, 0),
        ({"wears": "scale"}, 10, 4),
    ],
)
def test_the_margin_over_st_or_ht_is_damage_that_only_rigid_armour_stops(bo, resists, dr):
    scene = tangle(SNAKE, {"hp": 60, **bo}, hold())
    lost = distribution(scene, "constrict", lambda after: 60 - state(after, "Bo")["hp"])
    assert lost == exactly(table(lead(16, resists).map(lambda margin: max(0, margin - dr))))


def test_he_cannot_breathe_for_as_long_as_it_hurts():
    squeezed = Played(tangle(SNAKE, None, hold()), "constrict", 12, 8)
    assert squeezed["Bo"]["choked"]
    again = give_turn(squeezed.scene, "Al")
    assert Played(again, "constrict", 12, 8)["Bo"]["choked"]
    assert not Played(again, "constrict", 18, 3)["Bo"]["choked"]
    assert not Played(again, "pass")["Bo"]["choked"]


def test_it_takes_a_serpent_or_the_trait_and_more_than_jaws():
    assert refusal(tangle(None, None, hold()), "constrict") is not None
    assert refusal(tangle(with_traits("constriction"), None, hold()), "constrict") is None
    assert "jaws" in refusal(tangle(HOUND | {"body": "serpent"}, None, hold(hands=1)), "constrict")
