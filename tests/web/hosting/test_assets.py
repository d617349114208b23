"""A browser keeps the scripts and styles, and never mixes two versions of them."""

import re

from tussle.web import assets


def test_a_style_may_be_kept_but_not_a_page_or_a_missing_file(client):
    start = client.get("/start")
    style = re.search(r'href="(\S+/base.css)"', start.text)[1]
    assert "immutable" in client.get(style).headers["cache-control"]
    assert start.headers["cache-control"] == "no-store"
    of_another_version = client.get("/static/0123456789ab/base.css")
    assert of_another_version.status_code == 404
    assert client.get(f"{style}s").headers["cache-control"] == "no-store"


def test_a_change_to_any_file_moves_them_all(tmp_path, monkeypatch):
    monkeypatch.setattr(assets, "STATIC", tmp_path)
    (tmp_path / "lab").mkdir()
    paths = []
    for script in ("one()", "two()", "one()"):
        (tmp_path / "lab" / "lab.js").write_text(script)
        paths.append(assets.static_path.__wrapped__(in_browser=False))
    assert paths[0] == paths[2] != paths[1]
