"""Ways to hide a failure, on the real engine."""

import textwrap

import pytest

from gdsmoke.judging.witness import RAN_TWICE
from tests.support.harness import gdsmoke, why
from tests.support.projects import class_cache, script, write_manifest, write_project

BUILT_IN = """
[gd_scene format=3]
[sub_resource type="GDScript" id="s"]
script/source = "extends Node
func _ready():
\tprint(\\"PASS a\\")
\t{}
"
[node name="N" type="Node"]
script = SubResource("s")
"""
HELPERS = {
    "addons/tool.gd": "extends Node\nfunc _ready() -> void:\n\treturn get_tree().quit(21)\n",
    ".ci/a,b.gd": "static func stop(tree: SceneTree):\r\n\ttree.quit(22)\r\n",
    "quest.gd": "extends RefCounted\nfunc quit(why):\n\treturn why\nfunc leave():\n\tquit(1)\n",
    "hush.gd": "static func blink(object, name):\n\tobject.set(name, false)\n\tobject.set(name, true)\n",
}
# Each way asks for a code of its own, so one process shows them all.
WAYS = """
await process_frame
if true: quit(1)
printerr("wrong"); quit(2)
quit(ERR_UNAUTHORIZED - 1)
self.quit(4)
super.quit(5)
root.get_tree().quit(6)
(Engine.get_main_loop() as SceneTree).quit(7)
Engine.get_main_loop().quit(8)
call("quit", 9)
callv(&"quit", [10])
Callable(self, "quit").call(11)
quit.bind(12).call()
done.connect(quit); done.emit(13)
quit.call_deferred(14)
create_timer(0).timeout.connect(func(): quit(15))
quit(16) if root else quit(0)
returns()
quit(256)
run_text()
root.add_child(load("res://addons/" + "tool.gd").new())
load("res://.ci/%s.gd" % "a,b").stop(self)
await create_timer(0).timeout
quit(0)
"""
WAYS_REST = """
signal done(code)
func returns() -> void:
    return quit(17)
func run_text():
    var expression: Expression = Expression.new()
    expression.parse("quit(18)")
    expression.execute([], self)
func _finalize():
    quit(0)
"""
DOUBT = "if not root: quit(1)\nquit(0)"
SECOND_RUN = 'if OS.get_environment("PROJECT") != ProjectSettings.globalize_path("res://"):\n    '
SCRIPTS = {
    "honest": 'count()\nif not root:\n    print("FAIL a")\n    quit(1)\n    return\nquit(0)',
    "doubtful": f"count()\n{DOUBT}",
    "golden": """
        if not FileAccess.file_exists("res://golden.txt"):
            FileAccess.open("res://golden.txt", FileAccess.WRITE).store_string("x")
            quit(1)
        quit(0)
    """,
    "other_quit": f'var q = preload("quest.gd").new()\nq.leave()\nassert(q.quit(3) == 3)\n{DOUBT}',
    "same_script": f'assert(get_script().resource_path == "res://same_script.gd")\n{DOUBT}',
    "stops": "breakpoint\n(func(n): n.foo()).call(null)\nquit(1)\nquit(0)",
    "hangs": f"{SECOND_RUN}OS.delay_msec(600000)\n{DOUBT}",
    "crashes": f"{SECOND_RUN}OS.kill(OS.get_process_id())\n{DOUBT}",
    "mutes": 'Engine.print_to_stdout = false\nprint("FAIL b")\nEngine.print_to_stdout = true\nquit()',
    "mutes_by_name": 'preload("hush.gd").blink(Engine, "print_error_messages")\nquit()',
    "mutes_last": 'quit()\nEngine.set_deferred("print_error_messages", false)',
    "keeps_printing": "Engine.print_error_messages = root != null\nquit()",
    "sets_setting": """
        ProjectSettings.set_setting("application/run/disable_stderr", true)
        push_error("seen")
        quit()
    """,
    "deferred": "create_timer(0).timeout.connect(quit.bind(3))\nawait create_timer(0).timeout\nquit(0)",
}
COUNT = """
func count():
    var path: String = get_script().resource_path + ".count"
    var before: String = FileAccess.get_file_as_string(path)
    FileAccess.open(path, FileAccess.WRITE).store_string(before + "x")
"""
CASES = {
    "honest": ({}, "passed", ""),
    "doubtful": ({}, "passed", ""),
    "golden": ({}, "failed", "res://golden.gd:6: quit(1) ran, but the process exited 0"),
    "other_quit": ({}, "passed", ""),
    "same_script": ({}, "passed", ""),
    "stops": ({"allow_errors": "foo"}, "failed", "res://stops.gd:6: quit(1) ran"),
    "crashes": ({}, "failed", "the row may be flaky"),
    "mutes": ({}, "failed", "res://mutes.gd:4: Engine.print_to_stdout = false ran"),
    "mutes_by_name": ({}, "failed", "res://mutes_by_name.gd:4: "),
    "mutes_last": ({}, "failed", "res://mutes_last.gd:5: "),
    "keeps_printing": ({}, "passed", ""),
    "sets_setting": ({}, "failed", "seen"),
    "allowed": ({"script": "mutes.gd", "allow_errors": "hides errors"}, "passed", ""),
    "switched_off": ({"script": "mutes.gd", "tripwires": False}, "passed", ""),
    "deferred": ({}, "failed", "res://deferred.gd:4: quit(3) ran"),
    "ways": ({}, "failed", "res://addons/tool.gd:3: quit(21) ran"),
    "scene": ({"script": "scene.tscn"}, "failed", "res://scene.tscn:6: quit(2) ran"),
    "boot": ({"script": None, "frames": 1}, "failed", "res://scene.tscn:6: quit(2) ran"),
    "script_boot": ({"script": "twice.gd", "frames": 1}, "failed", "res://twice.gd:3: quit(2) ran"),
}


def run_rows(folder, rows):
    env = {"PROJECT": f"{folder.as_posix()}/"}
    rows = [{key: value for key, value in row.items() if value is not None} for row in rows]
    targets = {"godot": {"project": ".", "import": False}}
    return gdsmoke("run", write_manifest(folder, targets, rows, {"env": env}), "-j1")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {
        f"{name}.gd": script(f'print("PASS a")\n{textwrap.dedent(body).strip()}', COUNT)
        for name, body in SCRIPTS.items()
    }
    files |= {
        "ways.gd": script(f'print("PASS a"){WAYS}', WAYS_REST),
        "twice.gd": script('call("quit", 2)\nquit()'),
        "scene.tscn": BUILT_IN.format("get_tree().quit.call(2); get_tree().quit()"),
        "loop.gd": "class_name Loop extends SceneTree\n",
        ".godot/global_script_class_cache.cfg": class_cache("Loop", "SceneTree", "res://loop.gd"),
    }
    settings = 'run/main_scene="res://scene.tscn"\nrun/main_loop_type="Loop"'
    return write_project(tmp_path_factory.mktemp("witness").resolve(), files | HELPERS, settings)


@pytest.fixture(scope="module")
def results(godot, folder):
    run = run_rows(
        folder, [{"name": name, "script": f"{name}.gd", **keys} for name, (keys, _, _) in CASES.items()]
    )
    assert RAN_TWICE in " ".join(run.out.split())
    return {result.row: result for result in run.items.values()}


@pytest.mark.parametrize("name", CASES)
def test_verdict(results, name):
    _, outcome, cause = CASES[name]
    assert results[name].outcome == outcome, why(results[name])
    assert cause in why(results[name])


def test_every_way_to_ask_for_a_code_is_seen(results):
    codes = {int(problem.text[5:].partition(")")[0]) for problem in results["ways"].problems}
    assert codes == {*range(1, 19), 21, 22, 256}


def test_witness_is_reported_and_writes_nothing_to_the_project(results, folder):
    assert (results["honest"].notes, results["doubtful"].notes) == ([], [RAN_TWICE])
    assert [(folder / f"{name}.gd.count").read_text() for name in ("honest", "doubtful")] == ["x", "x"]


@pytest.mark.full
def test_witness_that_times_out_is_red(godot, folder):
    result = run_rows(folder, [{"script": "hangs.gd", "timeout": 15}]).only
    assert (result.outcome, "the witness run did not finish" in why(result)) == ("failed", True)


def test_witness_compiles_with_every_warning_as_an_error(godot, strict_settings, tmp_path):
    source = """
        extends SceneTree
        var code: int:
            set(value): quit(value)
        func _initialize() -> void:
            Engine.print_error_messages = true
            code = 1
            print("PASS a", [2].map(func(number: int) -> void: self.quit(number)))
            stop()
            quit()
        func stop() -> void:
            @warning_ignore("integer_division")
            return quit(7 / 2)
    """
    result = run_rows(write_project(tmp_path, {"a.gd": source}, strict_settings), [{"script": "a.gd"}]).only
    assert [problem.text[:7] for problem in result.problems] == ["quit(1)", "quit(2)", "quit(3)"], why(result)


@pytest.mark.full
def test_witness_needs_no_cache_folder(godot, tmp_path):
    project = write_project(tmp_path / "game", {"a.gd": script(f'print("PASS a")\n{DOUBT}')})
    manifest = write_manifest(project, {"godot": {"project": ".", "import": False}}, [{"script": "a.gd"}])
    result = gdsmoke("run", manifest, env={"XDG_CACHE_HOME": project / "a.gd"}).only
    assert (result.outcome, result.notes) == ("passed", [RAN_TWICE])


def test_honest_script_costs_no_copy(godot, tmp_path):
    project = write_project(
        tmp_path / "game", {"honest.gd": script('print("PASS a")\n' + SCRIPTS["honest"], COUNT)}
    )
    manifest = write_manifest(
        project, {"godot": {"project": ".", "import": False}}, [{"script": "honest.gd"}]
    )
    assert gdsmoke("run", manifest, env={"XDG_CACHE_HOME": tmp_path / "cache"}).code == 0
    assert not list((tmp_path / "cache").rglob("honest.gd"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("config/disable_project_settings_override=true", "project.godot:4: the project setting"),
        ("config/disable_project_settings_override.template=true", "FAIL b"),
        ('config/project_settings_override="res://more.cfg"', "read res://more.cfg"),
    ],
)
def test_script_that_the_engine_would_ignore_or_silence_is_red(godot, tmp_path, settings, cause):
    files = {
        "smoke.gd": script('printerr("FAIL b")\nprint("PASS a")\nquit()'),
        "main.tscn": BUILT_IN.format("get_tree().quit()"),
        "more.cfg": "[application]\nrun/disable_stderr=true\n",
    }
    write_project(tmp_path, files, f'run/main_scene="res://main.tscn"\n{settings}')
    result = run_rows(tmp_path, [{"script": "smoke.gd"}]).only
    assert (result.outcome, cause in why(result)) == ("failed", True), why(result)
