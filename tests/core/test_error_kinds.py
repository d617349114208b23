"""An error keeps its kind and its values, however often it is restated on its way out."""

import pickle

import pytest

import tussle
from tussle.table.saving.journal import StaleError

DUEL = 'ruleset = "close-combat"\n{}\n[[fighter]]\nname = "Al"\n{}\n[[fighter]]\nname = "Bo"\n'


def facts(error):
    return error.kind, error.values["what"], error.values["given"]


@pytest.mark.parametrize(
    ("top", "own", "what", "given"),
    [
        ("", "strenth = 12", "key", "strenth"),
        ("", 'posture = "kneelin"', "posture", "kneelin"),
        ("", 'plan = ["pnch"]', "action", "pnch"),
        ("rulings = { wieght_cap = 4 }", "", "switch", "wieght_cap"),
        ("base = { retreet = 1 }", "", "key", "retreet"),
    ],
)
def test_an_unknown_word_in_a_file_is_given_as_a_value(tmp_path, top, own, what, given):
    (path := tmp_path / "duel.toml").write_text(DUEL.format(top, own))
    with pytest.raises(tussle.ScenarioError) as caught:
        tussle.load(path)
    assert facts(caught.value) == ("unknown", what, given)
    assert str(path) in caught.value.values["where"]


@pytest.mark.parametrize(
    ("example", "call", "words", "what"),
    [
        ("bar-brawl", "play", "punch zed", "fighter"),
        ("bar-brawl", "play", "zed", "action"),
        ("bar-brawl", "overrule", "damage zed 3", "fighter or side"),
        ("bar-brawl", "overrule", "mod +1 for zed", "fighter"),
        ("ogre-and-wolf", "play", "attack zed", "hero"),
    ],
)
def test_an_unknown_word_at_the_table_is_given_as_a_value(example, call, words, what):
    with pytest.raises(tussle.TussleError) as caught:
        getattr(tussle.load(example), call)(words)
    assert facts(caught.value) == ("unknown", what, "zed")


def test_an_error_with_set_words_can_come_back_from_another_process():
    assert "moved on" in str(pickle.loads(pickle.dumps(StaleError())))
