"""`--cov` as a user runs it: what is measured, the reports, and the merge of shards."""

import json
import shutil
from xml.etree import ElementTree

import pytest

from gdsmoke.errors import BadKeyError
from gdsmoke.judging.coverage import threshold_problems
from gdsmoke.probes.selection import measured_names
from gdsmoke.reports.result_file import read_record
from gdsmoke.results import MeasuredFile
from gdsmoke.running.reached import rows_that_reached
from tests.support.harness import gdsmoke, why
from tests.support.projects import script, write, write_manifest, write_project

RULES = """
static func size_of(number):
    if number > 9:
        return "large"
    return "small" if number else "none"

func add(a, b):
    return a + b
"""
SCENE = """
[gd_scene format=3]

[sub_resource type="GDScript" id="s"]
script/source = "extends Node
func _ready():
\tif name == \\"other\\":
\t\tprint(\\"\\\\\\\\\\")
"

[node name="N" type="Node"]
script = SubResource("s")
"""
SIZE = 'print("PASS ", preload("../rules.gd").size_of({}))\n'
FILES = {
    "rules.gd": RULES,
    "scene.tscn": SCENE,
    "unused <b>.gd": "func f():\n    pass\n",
    "broken.gd": "func f(:\n    pass\n",
    "addons/tool.gd": "func f():\n    pass\n",
    "smoke/small.gd": script(SIZE.format(1) + 'FileAccess.open("res://saved", FileAccess.WRITE)\nquit()'),
    "smoke/killed.gd": script(SIZE.format(10) + "OS.kill(OS.get_process_id())"),
    "smoke/idles.gd": script(
        SIZE.format(1) + 'push_error(ProjectSettings.globalize_path("res://a"))\n[][0 * randi()]'
    ),
    "calls.jsonl": '{"case": "a"}\n{"call": "rules.add", "args": [1, 2], "returns": 3}\n',
    "smoke/adapter.gd": 'func create(_name, _root):\n    return preload("../rules.gd").new()\n',
}
ROWS = [
    {"script": "smoke/small.gd"},
    {"script": "smoke/killed.gd"},
    {"script": "smoke/idles.gd"},
    {"name": "boot", "script": "scene.tscn", "frames": 1},
    {"name": "calls", "calls": "calls.jsonl"},
]
TARGET = {"project": ".", "import": False, "adapter": "smoke/adapter.gd", "cov_omit": ["smoke"]}


@pytest.fixture(scope="module")
def project(godot, tmp_path_factory):
    """It has been run in two shards, and has been moved away since."""
    folder = tmp_path_factory.mktemp("coverage").resolve()
    write_manifest(write_project(folder / "game", FILES), {"godot": TARGET}, ROWS)
    for shard in (1, 2):
        gdsmoke(
            "run", "game/manifest.toml", "--cov", f"--shard={shard}/2", "--json", f"{shard}.json", cwd=folder
        )
    assert not (folder / "game/saved").exists()
    assert not (folder / "game/.godot").exists()
    shutil.move(folder / "game", folder / "moved")
    return folder


@pytest.fixture(scope="module")
def merged(project):
    reports = ["--lcov=out/lcov", "--cov-xml=out/cov.xml", "--cov-html=out/html", "--json=all.json"]
    run = gdsmoke("report", "1.json", "2.json", "--cov-fail-under=70", *reports, cwd=project)
    return run, read_record(project / "all.json")


def test_verdicts_and_paths_are_the_users(project, merged):
    results = {result.row: result for result in merged[1].results}
    outcomes = {
        "small": "passed",
        "killed": "crashed",
        "idles": "failed",
        "boot": "passed",
        "calls": "passed",
    }
    assert {row: result.outcome for row, result in results.items()} == outcomes
    assert f"res://smoke/idles.gd:4: ERROR: {project.as_posix()}/game/a" in why(results["idles"])
    assert f"--path {project}/game " in results["idles"].command


def test_each_line_knows_its_rows_however_they_ended(merged):
    files = {file.path: file for file in merged[1].measured}
    assert list(files) == ["rules.gd", "scene.tscn", "unused <b>.gd"]
    assert {row: files["rules.gd"].lines_reached(row) for row in files["rules.gd"].reached} == {
        "small": [2, 4],
        "killed": [2, 3],
        "idles": [2, 4],
        "calls": [7],
    }
    assert (files["scene.tscn"].lines, files["scene.tscn"].lines_reached("boot")) == ([6, 7], [6])


def test_terminal_lists_the_gaps_and_holds_the_threshold(merged):
    run, record = merged
    text = " ".join(run.out.split())
    assert "game/rules.gd 4 0 4 1 87.5% 4->false" in text
    assert "Branches covered: 4 of 6 (66.7%)" in text
    assert "res://broken.gd is not measured, as the statement at line 1" in text
    assert record.problems == ["branch coverage is 66.7%, below 70%"]


def test_report_files_need_no_project(project, merged):
    lcov = (project / "out/lcov").read_text().split("end_of_record")[0].split("\n")
    assert {"SF:game/rules.gd", "DA:3,1", "BRDA:4,0,true,1", "BRDA:4,0,false,0"} <= set(lcov)
    xml = ElementTree.parse(project / "out/cov.xml").getroot()
    assert [
        xml.get(f"{kind}-{count}") for kind in ("lines", "branches") for count in ("covered", "valid")
    ] == [*"5746"]
    page = next((project / "out/html").glob("*rules_gd.html")).read_text(encoding="utf-8")
    assert all(text in page for text in ("killed", "idles", "line 4 never took the branch: false"))
    assert "unused <b>" not in (project / "out/html/index.html").read_text(encoding="utf-8")


def test_rows_that_reached_a_script_are_remembered(project):
    reached = rows_that_reached(project / "game/manifest.toml", project / "game/rules.gd")
    assert sorted(reached) == ["calls", "idles", "killed", "small"]
    assert rows_that_reached(project / "game/manifest.toml", project / "game/new.gd") == []


@pytest.mark.parametrize(
    ("change", "code", "message"),
    [
        (lambda shard: shard.pop("measured"), 2, "has no coverage data"),
        (lambda shard: shard["measured"][0].update(source=""), 1, "different versions of rules.gd"),
        (lambda shard: shard["measured"][0].update(taken="x"), 2, "damaged"),
        (lambda shard: shard["measured"][0].update(branches=["a"]), 2, "damaged"),
    ],
)
def test_shards_that_cannot_be_merged_say_why(project, tmp_path, change, code, message):
    shard = json.loads((project / "2.json").read_bytes())
    change(shard)
    run = gdsmoke("report", project / "1.json", write(tmp_path / "2.json", json.dumps(shard)), "--cov")
    assert (run.code, message in " ".join(run.out.split())) == (code, True), run.out


@pytest.mark.parametrize(
    ("keys", "languages"), [({}, ["Python"]), ({"cov_source": ["rules.gd"]}, ["Python", "GDScript"])]
)
def test_python_shards_merge_and_godot_needs_cov_source_beside_them(godot, tmp_path, keys, languages):
    write_project(tmp_path, FILES)
    write(
        tmp_path / "a.py",
        'import sys\nif sys.argv[1] == "a":\n    print("PASS a")\nelse:\n    print("PASS b")\n',
    )
    targets = {"python": {"command": ["{python}", "a.py"]}, "godot": TARGET | keys}
    rows = [{"name": name, "args": [name], "targets": ["python"]} for name in "ab"] + ROWS[:1]
    write_manifest(tmp_path, targets, rows)
    for shard in (1, 2):
        gdsmoke("run", "--cov", f"--shard={shard}/2", "--json", f"{shard}.json", cwd=tmp_path)
    run = gdsmoke("report", "1.json", "2.json", "--cov-fail-under=60", "--json=all.json", cwd=tmp_path)
    record = read_record(tmp_path / "all.json")
    assert [file.language for file in record.measured] == languages
    assert (record.measured[0].lines_reached("b"), record.measured[0].taken_branches) == ([1, 2, 5], [0, 1])
    assert record.problems == ["GDScript branch coverage is 50.0%, below 60%"][: len(keys)], run.out


def test_threshold_is_not_met_by_rounding_or_by_nothing():
    file = MeasuredFile.of("a.gd", "GDScript", "", {}, {f"{line}->true": line > 0 for line in range(4000)})
    assert threshold_problems([file], 100) == ["branch coverage is 99.97%, below 100%"]
    assert threshold_problems([], 1) == ["branch coverage is 0.0%, below 1%"]


@pytest.mark.parametrize(
    ("source", "omit", "names"),
    [
        ([], [], "a.gd core/b.gd core/c.tscn"),
        (["res://"], ["*.tscn", "res://a.gd"], "core/b.gd"),
        (["res://core/"], [], "core/b.gd core/c.tscn"),
        (["game/core", "addons/x"], ["game/core/c*"], "addons/x/d.gd core/b.gd"),
        (["."], ["*/core/*"], "a.gd"),
        ([".ci"], [], ".ci/e.gd"),
    ],
)
def test_which_files_are_measured(tmp_path, source, omit, names):
    files = dict.fromkeys(["a.gd", "a.png", "core/b.gd", "core/c.tscn", "addons/x/d.gd", ".ci/e.gd"], "")
    project = write_project(tmp_path.resolve() / "game", files)
    assert sorted(measured_names(project, tmp_path, source, omit)) == names.split()


def test_misspelt_source_is_refused(tmp_path):
    with pytest.raises(BadKeyError, match='there is no "cor"'):
        measured_names(tmp_path, tmp_path, ["cor"], [])


def test_threshold_is_not_met_while_a_python_target_goes_unmeasured(tmp_path):
    """With -S, Python does not start coverage.py, as if it were not installed."""
    write(tmp_path / "a.py", 'print("PASS a")')
    targets = {"one": {"command": ["{python}", "a.py"]}, "bare": {"command": ["{python}", "-S", "a.py"]}}
    write_manifest(tmp_path, targets, [{"name": "a"}])
    run = gdsmoke("run", "-j1", "--cov", "--json", "all.json", cwd=tmp_path)
    assert (run.code, 'target "bare" ran, but nothing of it was measured' in run.out) == (0, True), run.out
    assert gdsmoke("report", "all.json", "--cov-fail-under=50", cwd=tmp_path).code == 1
    assert gdsmoke("run", "-j1", "--cov-fail-under=50", cwd=tmp_path).code == 1
    assert gdsmoke("run", "--cov-fail-under=50", "--target=one", cwd=tmp_path).code == 0


@pytest.mark.parametrize("percent", ["nan", "-1", "101", "most"])
def test_threshold_is_a_percentage(tmp_path, percent):
    run = gdsmoke("run", f"--cov-fail-under={percent}", cwd=tmp_path)
    assert (run.code, "from 0 to 100" in run.out) == (2, True), run.out
