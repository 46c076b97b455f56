"""Projects that fool a naive runner, on the real engine. traps/index.json holds their right verdicts."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import class_cache, write, write_manifest

FOLDER = Path(__file__).with_name("traps")
TRAPS = {trap["name"]: trap for trap in json.loads((FOLDER / "index.json").read_bytes())}
del TRAPS["missing_project"]  # That one stops the whole run.

OUTCOMES = {"pass": "passed", "skip": "passed", "fail": "failed", "timeout": "timed out", "crash": "crashed"}
DECLARED = {
    "clean_skip": {"skips": ["a"]},
    "quit_before_await": {"checks": 2},
    **{name: {"timeout": 3} for name in ("no_quit", "infinite_loop", "error_flood")},
}
CAUSES = {
    "corrupt_project": "project.godot' at line",
    "no_markers": "no evidence",
    "fail_glued_printraw": "checking... FAIL b: wrong",
    "parse_main": "res://smoke.gd:",
    "runtime_before_quit": "fallen silent after a script error",
    "runtime_in_callee": "res://smoke.gd:",
    "push_error": "res://smoke.gd:",
    "errors_muted": "res://smoke.gd:4: Engine.print_error_messages = false ran",
    "stderr_disabled": "application/run/disable_stderr",
    "quit1_then_quit0": "res://smoke.gd:5: quit(1) ran",
    "quit_before_await": "at least 2",
    "error_flood": "times)",
    "missing_script": "there is no res://smoke.gd",
    "class_stale_cache": '"Util" not declared',
    "fatal_init_overwritten": "the last quit wins",
    "fatal_then_crash": "SIGABRT",
}
STALE_CACHE = class_cache("Util", "RefCounted", "res://util.gd")


@pytest.fixture(scope="module")
def results(godot, tmp_path_factory):
    folder = shutil.copytree(FOLDER, tmp_path_factory.mktemp("traps") / "all")
    write(folder / "class_stale_cache/.godot/global_script_class_cache.cfg", STALE_CACHE)
    targets = {name: {"project": name, "import": name.startswith(("class_", "corrupt_"))} for name in TRAPS}
    rows = [
        {"name": name, "targets": [name], "script": trap["script"], **DECLARED.get(name, {})}
        | ({"fatal": trap["expect_fatal"]} if "expect_fatal" in trap else {})
        for name, trap in TRAPS.items()
    ]
    run = gdsmoke("run", write_manifest(folder, targets, rows), "-j", 3)
    return {result.row: result for result in run.items.values()}


@pytest.mark.parametrize("name", TRAPS)
def test_trap_gets_its_verdict(results, name):
    assert results[name].outcome == OUTCOMES[TRAPS[name]["verdict"]], why(results[name])


@pytest.mark.parametrize("name", CAUSES)
def test_red_trap_says_why(results, name):
    assert CAUSES[name] in why(results[name])


def test_leaks_are_noted(results):
    assert "leak at exit" in results["leak_node"].notes[0]


def test_folder_without_a_project_stops_the_run(tmp_path):
    target = {"godot": {"project": str(FOLDER / "missing_project")}}
    run = gdsmoke("run", write_manifest(tmp_path, target, [{"script": "res://smoke.gd"}]))
    assert (run.code, run.out.count("\n")) == (2, 1)
    assert "there is no project.godot" in run.out
