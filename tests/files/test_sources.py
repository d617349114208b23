"""`tussle show --sources` tells where in its file each figure came from."""

import json

from tests.files.test_roster_quirks import workbook

BLOCK = "Hob\nST 12; DX 11; IQ 9; HT 13; Per 9.\nSkills: Judo-12"


def sources(run, path, fighter):
    result = run("show", path, "--sources", "--json")
    rows = json.loads(result.out)["sources"][fighter]
    return {row["name"] or row["figure"]: row for row in rows}


def test_a_stat_block_gives_lines_and_spans_and_says_what_was_derived(run, tmp_path):
    (tmp_path / "hob.txt").write_text(BLOCK)
    hob = sources(run, tmp_path / "hob.txt", "Hob")
    assert (hob["Judo"]["file"], hob["Judo"]["line"]) == ("hob.txt", 3)
    assert BLOCK[slice(*hob["dx"]["span"])] == "11"
    assert (hob["hp"]["how"], hob["weight"]["how"]) == ("derived", "assumed")


def test_a_scenario_gives_its_own_lines_and_those_of_its_sheets(run, tmp_path):
    (tmp_path / "hob.txt").write_text(BLOCK)
    scenario = tmp_path / "fight.toml"
    scenario.write_text('ruleset = "close-combat"\n[[fighter]]\nsheet = "hob.txt"\nST = 14\n')
    hob = sources(run, scenario, "Hob")
    places = [(hob[key]["file"], hob[key]["line"]) for key in ("st", "dx")]
    assert places == [("fight.toml", 4), ("hob.txt", 2)]


def test_a_workbook_gives_cells(run, tmp_path):
    (tmp_path / "watch.xlsx").write_bytes(workbook())
    assert (
        sources(run, tmp_path / "watch.xlsx", "Wren")["weight"]["path"] == "sheet 'Sheet', cell C2"
    )


def test_the_terminal_lists_each_figure_with_its_place(run, tmp_path):
    (tmp_path / "hob.txt").write_text(BLOCK)
    printed = run("show", tmp_path / "hob.txt", "--sources").out
    assert "Skill: Judo Judo-12 hob.txt, line 3" in " ".join(printed.split())


def test_a_cell_that_was_passed_over_is_the_source_of_nothing(run, tmp_path):
    (tmp_path / "ogres.csv").write_text("Name,ST,Size\nGrum,20,Large\n")
    assert sources(run, tmp_path / "ogres.csv", "Grum").keys() == {"name", "st"}
