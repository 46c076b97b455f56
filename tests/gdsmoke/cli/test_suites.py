"""Rows with `junit`. The XML is shaped as GUT 9.6 and gdUnit4 6.1 write it."""

from xml.etree import ElementTree

import pytest

from gdsmoke.judging.junit_reader import read_junit
from tests.support.harness import gdsmoke, why
from tests.support.platforms import WINDOWS
from tests.support.projects import PYTHON, fake, script, write, write_manifest, write_project

FAILURE = '<failure message="failed"><![CDATA[[4] expected to equal [5]:  \n   at line 3]]></failure>'


def case(name, content="", group="tests/test_market.gd", status="pass"):
    return f'<testcase name="{name}" status="{status}" classname="{group}" time="0.1">{content}</testcase>'


def suite(*cases, failures=0):
    inner = f'<testsuite name="market" failures="{failures}">{"".join(cases)}</testsuite>'
    return f"<testsuites>{inner}</testsuites>"


def writes(xml, then="", to="{private}/r.xml", **keys):
    return f"open(sys.argv[1], 'w', encoding='utf-8').write({xml!a})\n{then}", {
        "args": [to],
        "junit": to,
    } | keys


FINE, BAD, LATER = case("fine"), case("scales", FAILURE), case("later", "<skipped/>")
TWINS = suite(case("same", group="a.gd"), case("same", "<skipped/>", group="b.gd"))
DIES = "print('[Failed]: [4] expected to equal [5]'); sys.exit(1)"
# Wine's abort exits 3, as a suite may. This is the status that Windows itself gives.
ABORTS = "os._exit(0xC0000409 - 2**32)" if WINDOWS else "os.abort()"
PINNED = {"xfail": "known", "xfail_matching": ["scales"]}
ROWS = {
    "passes": (writes(suite(FINE), checks=["fine"]), "passed", ""),
    "fails_with_exit_0": (writes(suite(FINE, BAD)), "failed", "test_market.gd:3: FAIL scales: [4] expected"),
    "dies_with_no_failure": (writes(suite(FINE), "sys.exit(1)"), "failed", "it exited 1"),
    "fails_in_set_up": (writes(suite(FINE, failures=1)), "failed", "market failed outside its tests"),
    "lost_a_check": (writes(suite(FINE), checks=["fine", "gone"]), "failed", "did not pass: gone"),
    "too_few": (writes(suite(FINE), checks=2), "failed", "at least 2"),
    "skips": (writes(suite(FINE, LATER)), "failed", 'skips = ["later"]'),
    "declares_its_skip": (writes(suite(FINE, LATER), skips=["later"]), "passed", ""),
    "may_skip": (writes(suite(FINE, LATER), may_skip=["tests/test_market.gd::later"]), "passed", ""),
    "asserts_nothing": (writes(suite(FINE, case("idle", status="no asserts"))), "failed", "SKIP: idle"),
    "shares_a_name": (writes(TWINS, checks=["a.gd::same"], skips=["b.gd::same"]), "passed", ""),
    "is_ambiguous": (writes(TWINS, may_skip=["same"]), "failed", "SKIP: b.gd::same"),
    "pinned": (writes(suite(FINE, BAD), DIES, **PINNED), "xfailed", "scales"),
    "pins_too_little": (writes(suite(BAD, case("new", FAILURE)), DIES, **PINNED), "failed", "FAIL new"),
    "pinned_but_aborts": (writes(suite(BAD), ABORTS, **PINNED), "crashed", "died of"),
    "writes_none": (("print('PASS a')", {"junit": "{private}/*.xml"}), "failed", "wrote no file"),
    "is_cut_off": (writes(suite(FINE)[:-9], "print('PASS a')"), "failed", "r.xml is damaged: it is not XML"),
    "is_no_junit": (writes("<html/>"), "failed", "begins with <html>"),
    "holds_no_test": (writes(suite(), "print('PASS a')"), "failed", "hold no test"),
    "has_a_bom": (writes("\ufeff" + suite(case("勇者")), checks=["勇者"]), "passed", ""),
    "stale": (("print('PASS a')", {"junit": "old/*.xml"}), "failed", "left from an earlier run"),
    "beside_a_stale_one": (
        writes(suite(FINE), to="old/new.txt", junit="old/*", checks=["fine"]),
        "passed",
        "",
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("suites")


@pytest.fixture(scope="module")
def run(folder):
    write(folder / "old/green.xml", suite(case("of_old")))
    write_manifest(folder, PYTHON, [fake(name, code, **keys) for name, ((code, keys), _, _) in ROWS.items()])
    return gdsmoke("run", "-j1", "--junit=report.xml", cwd=folder)


@pytest.mark.parametrize("name", ROWS)
def test_outcome(run, name):
    result, (_, outcome, words) = run.items[f"{name}[fake]"], ROWS[name]
    assert (result.outcome, words in why(result)) == (outcome, True), why(result)


def test_each_test_is_a_case_and_a_known_failure_is_no_failure(run, folder):
    suites = {each.get("name"): each for each in ElementTree.parse(folder / "report.xml").getroot()}
    for item, tag in (("fails_with_exit_0[fake]", "failure"), ("pinned[fake]", "skipped")):
        cases = [(each.get("name"), [child.tag for child in each]) for each in suites[item]]
        assert cases == [("fine", []), ("scales", [tag])]


@pytest.mark.parametrize("keys", [{}, {"junit": "r.xml"}])
def test_the_file_of_a_row_beside_it_never_counts(tmp_path, keys):
    busy = f"for _ in range(20): open('r.xml', 'w').write({suite(FINE)!r}); time.sleep(0.05)\nprint('PASS a')"
    write_manifest(
        tmp_path, PYTHON, [fake("busy", busy, **keys), fake("idle", "time.sleep(1)", junit="r.xml")]
    )
    run = gdsmoke("run", "-j2", cwd=tmp_path)
    assert run.items["busy[fake]"].outcome == "passed"
    assert "wrote no file" in why(run.items["idle[fake]"])


def test_gdunit4_names_the_place_in_the_message():
    xml = b"""<testsuites><testsuite name="market_test" package="tests" failures="1">
        <testcase name="test_a" classname="market_test"><failure message="FAILED: res://tests/market_test.gd:7">
        <![CDATA[\nExpecting:\n '5'\n]]></failure></testcase></testsuite></testsuites>"""
    report = read_junit("results.xml", xml)
    (test,) = report.tests
    assert (test.group, report.failures) == ("tests/market_test", [])
    assert [str(each) for each in test.details] == ["res://tests/market_test.gd:7: Expecting: '5'"]


def test_gdunit4_puts_a_script_error_in_the_file_that_had_it():
    xml = b"""<testsuite name="market_test"><testcase name="test_a">
        <error message="ABORT: res://tests/market_test.gd:482">Godot Runtime Error !
        'at: Scales.weigh (res://scales.gd:482)'</error></testcase></testsuite>"""
    assert read_junit("results.xml", xml).tests[0].details[0].place == "res://scales.gd:482"


def test_a_suite_in_the_engine_is_annotated_and_leaves_the_project_clean(godot, tmp_path):
    xml = suite(BAD, case("test_lost", '<failure message="failed">oops at line -1</failure>'))
    files = {
        "run.gd": script(f'FileAccess.open("user://r.xml", FileAccess.WRITE).store_string({xml!r})\nquit(1)'),
        "tests/test_market.gd": "extends Node\nfunc scales():\n\tpass\nfunc test_lost():\n\tpass\n",
    }
    write_project(tmp_path, files)
    row = {"script": "run.gd", "junit": "user://r.xml"}
    write_manifest(tmp_path, {"godot": {"project": ".", "import": False}}, [row])
    run = gdsmoke("run", cwd=tmp_path, env={"GODOT": godot, "GITHUB_ACTIONS": "true"})
    assert [(each.line, each.text[:14]) for each in run.only.problems] == [
        (3, "FAIL scales: ["),
        (4, "FAIL test_lost"),
    ]
    assert "::error file=tests/test_market.gd,line=3," in run.out
    assert list(tmp_path.rglob("*.xml")) == []
