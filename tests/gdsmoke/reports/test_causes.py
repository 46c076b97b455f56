"""One cause reads as one cause, and no item's own problem is lost in a group."""

from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from gdsmoke.reports import markdown, page
from gdsmoke.reports.causes import causes_of
from gdsmoke.reports.explanations import explain, explain_cause
from gdsmoke.reports.github import annotations
from gdsmoke.results import Outcome, Problem, Result

BOOT = Problem("ERROR: no record", "res://jukebox.gd:3", file="jukebox.gd", line=3, source="complain()")
PARSE = Problem("Parse Error", "res://bad.gd:1", role="parse error")
EXITED = Problem("it exited 1", role="unexplained")


def red(row, *problems, log=""):
    return Result(row, "g", Outcome.FAILED, list(problems), log=log)


def failed(text):
    return Problem(f"FAIL {text}", role="failure")


def grouping(*results):
    return [
        ("".join(result.row for result in cause.results), [each.problem.text for each in cause.findings])
        for cause in causes_of(results)
    ]


def test_a_shared_error_stands_apart_from_a_row_s_own_failure():
    assert grouping(red("a", BOOT), red("b", BOOT, failed("b"), replace(EXITED, role="symptom"))) == [
        ("ab", [BOOT.text]),
        ("b", ["FAIL b", EXITED.text]),
    ]


def test_items_that_fail_one_check_stand_together():
    assert grouping(red("a", failed(1)), red("b", failed(2), failed(1)), red("c", failed(3))) == [
        ("ab", ["FAIL 1", "FAIL 2"]),
        ("c", ["FAIL 3"]),
    ]


def test_the_echo_of_a_parse_error_stays_with_it():
    echo = Problem("Failed to load", role="symptom")
    assert grouping(red("a", PARSE), red("b", PARSE, failed("b"), echo)) == [
        ("ab", [PARSE.text, echo.text]),
        ("b", ["FAIL b"]),
    ]


def test_parse_errors_come_first():
    assert [rows for rows, _ in grouping(red("a", BOOT), red("b", PARSE))] == ["b", "a"]


def test_one_message_from_two_places_is_two_causes():
    assert len(grouping(red("a", BOOT), red("b", replace(BOOT, place="res://other.gd:3")))) == 2


def test_instance_ids_are_no_difference():
    freed = [Problem(f"<Node#{number}> is freed", "res://a.gd:1") for number in (28689040661, 31239040662)]
    assert len(grouping(red("a", freed[0]), red("b", freed[1]))) == 1


def test_silent_deaths_are_one_cause_only_with_one_log():
    results = red("a", EXITED, log="x"), red("b", EXITED, log="y"), red("c", EXITED, log="x")
    assert [rows for rows, _ in grouping(*results)] == ["ac", "b"]


def test_a_common_summary_line_hides_no_item_s_first_failure():
    (cause,) = causes_of([red(f"r{n}", failed(f"own {n}."), failed("summary")) for n in range(40)])
    text = "\n".join(explain_cause(cause))
    assert all(f"FAIL own {n}. (in r{n}[g])" in text for n in range(40))


def test_repeats_in_a_log_are_folded():
    lines = explain(red("a", EXITED, log="start\n" + "ERROR: x\n   at: f (a.cpp:1)\n" * 50 + "end\n"))
    assert [line.partition("| ")[2] for line in lines[1:]] == [
        "start",
        "ERROR: x (50 times)",
        "   at: f (a.cpp:1)",
        "end",
    ]


PROBLEMS = st.builds(
    Problem,
    st.sampled_from("uvwxyz"),
    role=st.sampled_from(["parse error", "error", "failure", "unexplained", "symptom"]),
)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(PROBLEMS, max_size=4), max_size=5))
def test_every_item_and_problem_is_in_some_cause(problems):
    results = [red(str(number), *own) for number, own in enumerate(problems)]
    causes = causes_of(results)
    assert {result.id for cause in causes for result in cause.results} == {result.id for result in results}
    found = {(item, each.problem.text) for cause in causes for each in cause.findings for item in each.items}
    assert found == {(result.id, problem.text) for result in results for problem in result.problems}
    assert all(cause.example in cause.results for cause in causes)


def test_each_cause_gets_an_annotation_before_any_gets_a_second(record):
    def many(row):
        return red(row, *(Problem(row, f"{row}:{line}", file=row, line=line) for line in (1, 2, 3)))

    results = [*(red(f"boot{n}", BOOT) for n in range(20)), *map(many, "abcdefghi")]
    first_ten = list(annotations(replace(record, results=results)))[:10]
    assert [line.split("=")[1] for line in first_ten] == [
        f"{each},line" for each in ("jukebox.gd", *"abcdefghi")
    ]


def test_markdown_gives_a_cause_once(record):
    text = markdown.render(replace(record, results=[red("a", BOOT), red("b", BOOT)]))
    assert (text.count(BOOT.text), "3 | complain()" in text, "a[g], b[g]" in text) == (1, True, True)


def test_the_page_gives_a_cause_once_and_leads_to_each_log(record, browser, tmp_path):
    results = [red(row, BOOT, log=f"log of {row}") for row in "ab"]
    (tmp_path / "page.html").write_text(page.render(replace(record, results=results)), "utf-8")
    browser.visit(tmp_path / "page.html")
    shown = browser.each("body")[0]
    assert (shown.count(BOOT.text), "3 | complain()" in shown, "log of" in shown) == (1, True, False)
    browser.each(".items a:last-child", "it.click()")
    assert "log of b" in browser.each("body")[0]
