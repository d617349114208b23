"""Tests of the web app, in a folder for each subject. They share what is slow to start.

| Module | Job |
|---|---|
| `fights.py` | Small scenarios, and a caller of a fight's routes |
| `harness.py` | Starts a real server and a real Chromium |
| `runners.py` | Lends the lab's worker processes to one app after another |
| `site.py` | Makes the static site stand in for a server |
| `windows.py` | Lends the browser's windows to one test after another |
"""
