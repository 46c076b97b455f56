import re
from types import SimpleNamespace

import pytest
import tomli

from gdsmoke.judging.hints import for_no_evidence
from gdsmoke.judging.known_failures import as_known_failure
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.clues import with_clues
from tests.support.harness import gdsmoke, why
from tests.support.importing import picture
from tests.support.projects import script, write, write_manifest, write_project


@pytest.mark.parametrize(
    ("seen", "passing", "failing"),
    [
        ("5/5 fine", "12/12 fine", "3/5 fine"),
        ("5/5 fine", "6/6 fine", "15/5 fine"),
        ("fine: 5 of 5", "fine: 6 of 6", "fine: 5 of 50"),
        ("0 wrong of 9", "0 wrong of 10", "10 wrong of 10"),
        ("7 fine, 0 wrong in 0.25 s", "8 fine, 0 wrong in 1.05 s", "7 fine, 1 wrong in 0.25 s"),
    ],
)
def test_the_offered_pattern_fits_other_passing_runs_and_no_failing_one(seen, passing, failing):
    pattern = tomli.loads(re.search("success = .*", for_no_evidence(seen))[0])["success"]
    assert re.search(pattern, seen)
    assert re.search(pattern, passing)
    assert not re.search(pattern, failing)


@pytest.mark.parametrize("line", ["PASSED 0 tests", "0 passed, 0 failed", "Ran 0 tests"])
def test_a_count_of_no_tests_is_never_offered_as_success(line):
    assert "success" not in for_no_evidence(line)


def test_a_red_framework_row_without_junit_is_told_how_to_name_its_tests(godot, tmp_path):
    write_project(tmp_path, {"addons/gut/gut_cmdln.gd": script("quit(1)")})
    rows = [{"script": "addons/gut/gut_cmdln.gd"}]
    run = gdsmoke("run", write_manifest(tmp_path, {"godot": {"project": ".", "import": False}}, rows))
    assert 'junit = "user://junit*.xml"' in run.only.notes[0]


def test_the_items_of_one_row_are_offered_the_same_pins():
    row, column = SimpleNamespace(xfail=SimpleNamespace(reason="old", patterns=())), None
    for text in ("FAIL flour", "on reference: FAIL flour"):
        result = Result("mill", "reference", Outcome.FAILED, [Problem(text)], command="mill")
        assert as_known_failure(row, column, result).notes[-1].endswith('xfail_matching = ["FAIL flour"]')


def test_a_binary_file_has_no_source_line(tmp_path):
    (tmp_path / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    (tmp_path / "a.gd").write_text("extends Node\n")
    target = SimpleNamespace(file=tmp_path.joinpath, source=tmp_path)
    problems = with_clues([Problem("odd", "a.png:1"), Problem("odd", "a.gd:1")], target)
    assert [each.source for each in problems] == ["", "extends Node"]


@pytest.mark.full
def test_a_first_run_gives_no_advice_that_is_beside_the_point(godot, tmp_path):
    files = {
        "project.godot": 'config_version=5\n[gui]\ntheme/custom="res://theme.tres"\n',
        "theme.tres": (
            '[gd_resource type="Theme" format=3]\n'
            '[ext_resource type="Texture2D" path="res://icon.svg" id="1"]\n'
            '[resource]\nButton/icons/icon = ExtResource("1")\n'
        ),
        "icon.svg": picture(4),
        "lost.gd": script('load("res://gone.tres")\nquit()'),
        "addons/kit/base.gd": "extends Node\nvar hp =\n",
        "addons/kit/runner.gd": 'class_name Runner\nextends "base.gd"\n',
        "needy.gd": script("Runner.new()\nquit()"),
        "manifest.toml": '[targets.godot]\nproject = "."\n[[smoke]]\nscript = "res://*.gd"\n',
    }
    for name, text in files.items():
        write(tmp_path / name, text)
    run = gdsmoke("run", cwd=tmp_path, env={"GODOT": godot})
    assert "gone.tres" in why(run.items["lost[godot]"])
    assert "icon.svg" not in run.out
    assert "gdsmoke check --addons" in run.out
    assert "grace" not in run.out
