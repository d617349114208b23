import pytest

from tussle.core.rulings import by_heading, topics_from
from tussle.report.rule_search import TopicSearch

TOPICS = topics_from(
    {
        "falls": {"title": "Falling", "text": "He lands hard. A fall can leave him stunned."},
        "stun": {"title": "Stun", "text": "He loses his turn.", "group": "Harm"},
        "neck": {
            "title": "The neck",
            "text": "Hold him by the throat.",
            "also": ["throttle"],
            "numbers": [["Choking with one hand", "-5"]],
            "rulings": [{"text": "Armour counts.", "origin": "recalled"}],
        },
    },
    "Moving",
)


def found(words):
    return [hit.topic.key for hit in TopicSearch(words).hits(TOPICS.values())]


def test_a_topic_is_in_the_last_group_that_was_opened():
    groups = {group: [each.key for each in topics] for group, topics in by_heading(TOPICS).items()}
    assert groups == {"Moving": ["falls"], "Harm": ["stun", "neck"]}


@pytest.mark.parametrize("words", ["stun", "STUNNED", "stunning", "stu", "stuns?"])
def test_a_title_comes_before_a_mention_however_the_word_ends(words):
    assert found(words) == ["stun", "falls"]


@pytest.mark.parametrize("words", ["choke", "throttled", "armor", "throat hand"])
def test_numbers_rulings_and_other_words_are_searched(words):
    assert found(words) == ["neck"]


@pytest.mark.parametrize("words", ["stun throat", "tun", "", "(*"])
def test_every_word_must_begin_a_word_of_the_topic(words):
    assert found(words) == []


def test_the_excerpt_is_the_sentence_that_has_the_word():
    search = TopicSearch("stun")
    (hit,) = search.hits([TOPICS["falls"]])
    assert hit.excerpt == "A fall can leave him stunned."
    assert [piece for piece, sought in search.marked(hit.excerpt) if sought] == ["stunned"]


@pytest.mark.parametrize(
    ("words", "topics"),
    [("choke", ["strangle", "suffocation"]), ("stun", ["injury"]), ("retreat", ["defence"])],
)
def test_the_command_finds_what_no_topic_is_named_after(run, words, topics):
    shown = run("rules", words).words.split()
    assert all(topic in shown for topic in topics)
