"""The table and the pages of coverage, from a record alone."""

from gdsmoke.reports.coverage import table_of, write_coverage_reports
from gdsmoke.results import MeasuredFile, RunRecord


def record(folder, lines, taken):
    file = MeasuredFile.of("a.gd", "GDScript", "pass\n" * max(lines), lines, taken)
    return RunRecord(str(folder / "manifest.toml"), "", "", [], [], measured=[file])


def test_page_names_each_arm_that_a_match_never_took(tmp_path):
    lines = {1: ["a"], 2: ["a"], 3: [], 4: []}
    measured = record(tmp_path, lines, {"1->2": True, "1->3": False, "1->4": False})
    write_coverage_reports(measured, None, None, tmp_path / "html")
    (page,) = (tmp_path / "html").glob("*a_gd.html")
    text = page.read_text("utf-8")
    assert ("jump to line 3" in text, "jump to line 4" in text, "jump to line 2" in text) == (
        True,
        True,
        False,
    )


def test_table_gives_only_the_first_gaps_of_a_file(tmp_path):
    lines = {line: ["a"] if line % 2 else [] for line in range(1, 101)}
    assert "   2, 4, 6, 8, 10, 12 and 44 more\n" in table_of(record(tmp_path, lines, {}))
