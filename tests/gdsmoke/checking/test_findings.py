"""`gdsmoke check` on the real engine: each fault is found at its line, and nothing that is sound is."""

import re
import subprocess
from types import SimpleNamespace

import pytest

from tests.gdsmoke.checking.projects import FAULTS, SOUND, write
from tests.support.harness import gdsmoke

FINDING = re.compile(r"^(\S+):(\d+): (\w+): (.*)$", re.MULTILINE)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def findings_in(run, folder):
    found = {}
    for file, line, category, message in FINDING.findall(run.stdout):
        name = (folder / file).relative_to(folder).as_posix()
        found[name, int(line), category] = found.get((name, int(line), category), "") + message
    return found


@pytest.fixture(scope="module")
def faulty(godot, tmp_path_factory):
    folder, reports = tmp_path_factory.mktemp("game"), tmp_path_factory.mktemp("reports")
    expected, before = write(folder, SOUND | FAULTS), contents(folder)
    files = [f"--{kind}={reports / kind}" for kind in ("json", "junit", "html", "markdown")]
    env = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": folder}
    run = gdsmoke("check", *files, cwd=folder, env=env)
    is_unchanged = contents(folder) == before
    return SimpleNamespace(
        folder=folder, expected=expected, run=run, reports=reports, is_unchanged=is_unchanged
    )


def test_exactly_the_faults_are_found(faulty):
    found = findings_in(faulty.run, faulty.folder)
    assert faulty.run.code == 1
    assert found.keys() == faulty.expected.keys()
    assert {
        place: found[place] for place, words in faulty.expected.items() if words not in found[place]
    } == {}


def test_what_a_broken_file_takes_with_it_comes_under_it(faulty):
    for cause, dependents in (
        ("f/syntax.gd", "res://f/heir.gd, res://f/user.gd, res://f/uses_broken.tscn"),
        ("f/refused.tres", "res://f/needs_refused.gd"),
        ("addons/tool/needed.gd", "res://f/needs_addon.gd"),
    ):
        assert re.search(rf"^{cause}:.*\n +this also breaks {dependents}", faulty.run.stdout, re.MULTILINE)


def test_what_cannot_be_told_is_noted(faulty):
    assert re.search(r"note: .*empty place: res://sword.tres:\d+ \(parts\)", faulty.run.stdout)
    assert re.search(r"note: .*only the uid finds the file: res://moved.tres:3", faulty.run.stdout)


def test_no_file_of_the_project_is_changed_or_added(faulty):
    assert faulty.is_unchanged


def test_findings_reach_the_reports_and_the_annotations(faulty):
    for report in faulty.reports.iterdir():
        assert "f/abstract.tres:1" in report.read_text(encoding="utf-8"), report.name
    assert re.search(
        r"^::error file=f/abstract.tres,line=1,.*load_error.*rerun: gdsmoke check",
        faulty.run.stdout,
        re.MULTILINE,
    )


def test_exclude_and_addons_choose_the_files(faulty):
    run = gdsmoke("check", faulty.folder, "--exclude", "res://f/", "--exclude", "needed.gd", "--addons")
    # The autoload is compiled wherever it lies.
    files = {"override.cfg", "addons/tool/broken.gd", "addons/tool/attached.gd", "f/syntax.gd"}
    assert {file for file, _, _ in findings_in(run, faulty.folder)} == files


def test_a_baseline_needs_no_manifest_and_leaves_only_new_findings_red(faulty):
    values, known = faulty.folder / "f/values.tres", faulty.folder / "known_errors.toml"
    text = values.read_text(encoding="utf-8")
    try:
        assert gdsmoke("baseline", cwd=faulty.folder).code == 0
        values.write_text(text.replace("levle", "\n\nlevle"), encoding="utf-8")
        moved = gdsmoke("check", cwd=faulty.folder)
        values.write_text(text + "nope = 1\n", encoding="utf-8")
        added = gdsmoke("check", cwd=faulty.folder)
    finally:
        values.write_text(text, encoding="utf-8")
        known.unlink(missing_ok=True)
    assert (moved.code, added.code) == (0, 1)
    assert "tolerated" in moved.stdout
    assert list(findings_in(added, faulty.folder)) == [
        ("f/values.tres", text.count("\n") + 1, "unknown_property")
    ]


# Each of these is true in the engine, and shows that a finding, or the absence of one, is right.
CONFIRMED = [
    'load("res://f/values.tres").get("levle") == null',
    'load("res://f/values.tres").price == 2 and load("res://f/values.tres").enabled',
    'load("res://f/values.tres").level == 100 and load("res://f/values.tres").element == "fyre"',
    'load("res://f/values.tres").size == Vector2i(1, 2)',
    'load("res://f/objects.tres").hp == 0 and load("res://f/objects.tres").next == null',
    'load("res://f/objects.tres").parts.is_empty() and load("res://f/objects.tres").icon == null',
    'load("res://f/text.tres").level == 3 and load("res://f/packed.tres").costs.is_empty()',
    'load("res://f/refused.tres") == null and load("res://f/abstract.tres") == null',
    'load("res://Icon.svg") == null or OS.get_name() != "Linux"',
    'made("f/lost").texture == null',
    'made("f/wrong_base").get_script() == null',
    'made("f/nodes").get_node("Door").key.name == "Shape" and not made("f/nodes").get_node("Door").locked',
    'made("f/nodes").get_node("Label").text == "" and made("f/nodes").get_node("Label").rotation == 0',
    'not made("f/nodes").get_node("Label").has_theme_color_override("font_color")',
    'not made("f/nodes").get_node("Sprite") is Sprite2D',
    'not made("f/wiring").has_node("Door/Shap") and not made("f/wiring").has_node("Nowhere/Orphan")',
    'not made("f/wiring").get_node("Door").has_method("_on_open")',
    'not made("f/wiring").get_node("Door").has_signal("opend")',
    'not made("f/model").has_node("Tyre") and not made("room").get_node("Car/Wheel").visible',
    'made("renamed").get_node("Door/Shape").disabled',
    'made("door").get_node("Shape").shape.size == Vector2(2, 2)',
    'made("old_menu").item_count == 1 and not made("f/old_meta").has_meta("a")',
    'made("maker").has_connections("made")',
    'load("res://moved.tres").next == load("res://sword.tres")',
    'load("res://sword.tres").costs == [1] and load("res://sword.tres").hp == 2',
]


@pytest.mark.full
def test_the_engine_confirms_the_findings(godot, tmp_path):
    checks = "".join(f'\tprint("CONFIRMED {index} ", {check})\n' for index, check in enumerate(CONFIRMED))
    main = f"extends SceneTree\nfunc _initialize():\n{checks}\tquit()\n"
    main += 'func made(scene): return load("res://%s.tscn" % scene).instantiate()\n'
    write(
        tmp_path,
        SOUND | FAULTS | {"game.gd": "extends Node\nvar gold := 3\n", "main.gd": main, "override.cfg": ""},
    )
    for start in (["--import"], ["--script", "res://main.gd"]):
        command = [godot, "--headless", "--path", tmp_path, *start]
        run = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)
    assert [
        check for index, check in enumerate(CONFIRMED) if f"CONFIRMED {index} true" not in run.stdout
    ] == []
