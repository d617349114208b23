"""The folder of saved fights."""

from tests.web.fights import duel
from tussle.web.saved_fights import SavedFights


def draw(monkeypatch, *endings):
    drawn = iter(endings)
    monkeypatch.setattr("secrets.token_hex", lambda size: next(drawn))


def test_a_new_fight_passes_over_a_name_that_is_taken(tmp_path, monkeypatch):
    shelf = SavedFights(tmp_path)
    draw(monkeypatch, "aaaaaa", "aaaaaa", "bbbbbb")
    assert [shelf.start(duel()).id[-6:] for _ in range(2)] == ["aaaaaa", "bbbbbb"]


def test_an_upload_never_replaces_a_fight_of_the_same_name(tmp_path, monkeypatch):
    shelf = SavedFights(tmp_path)
    uploads = [(tmp_path / f"{shelf.start(duel()).id}.jsonl").read_bytes() for _ in range(2)]
    assert uploads[0] != uploads[1]
    draw(monkeypatch, "aaaaaa", "aaaaaa", "bbbbbb")
    for content in uploads:
        shelf.take_in(content, "friday.jsonl")
    assert [path.read_bytes() for path in sorted(tmp_path.glob("friday-*.jsonl"))] == uploads
