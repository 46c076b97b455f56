"""Old errors on the real engine: recorded, tolerated, counted, and never a cover for new ones."""

import shutil
import tomllib

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import script, write, write_manifest, write_project
from tests.support.repositories import edit

BELFRY = """
    extends Node
    func ring(count := 0):
        print("PASS first bell")
        if count == 0:
            print("PASS second bell")
        [][count - count].swing()
    func toll():
        [][randi() * 0].swing()
    func _ready():
        var timer := Timer.new()
        add_child(timer)
        push_error("no rope on %s at %s" % [timer, OS.get_user_data_dir()])
        get_node("Clapper")
"""
RING = 'root.get_node("Belfry").ring()\n'
SCRIPTS = {
    "town": RING + "quit()",
    "quiet": 'print("PASS quiet")\nquit()',
}
FAILING = {
    "fails": 'push_error("old squeak")\nprint("FAIL flour")\nquit(1)',
    "says_so": 'print("PASS a")\npush_error("2 tests failed")\nquit()',
    "asserts": 'print("PASS a")\n(func(): assert(false, "sacks")).call()\nquit()',
    "dies": 'print("PASS a")\npush_error("wrong weight")\nquit(1)',
    "crashes": 'push_error("last words")\nOS.kill(OS.get_process_id())',
    "hangs": 'print("PASS a")\n{}.missing.call()\nquit()',
}


def game(folder, scripts):
    files = {f"{name}.gd": script(body) for name, body in scripts.items()}
    write_project(folder, files | {"belfry.gd": BELFRY}, '[autoload]\nBelfry="*res://belfry.gd"')
    rows = [{"script": f"{name}.gd", "timeout": 8 if name == "hangs" else 60} for name in scripts]
    return write_manifest(folder, {"godot": {"project": ".", "import": False}}, rows, {"tripwires": False})


def known(manifest):
    return tomllib.loads(manifest.with_name("known_errors.toml").read_text("utf-8"))


@pytest.fixture(scope="module")
def original(godot, tmp_path_factory):
    manifest = game(tmp_path_factory.mktemp("belfry"), SCRIPTS)
    run = gdsmoke("baseline", manifest, "-j1")
    assert (run.code, "with 3 known errors: 3 added, 0 removed" in run.out) == (0, True), run.out
    return manifest


@pytest.fixture
def recorded(original, tmp_path):
    """This is a copy in another folder, as on another machine."""
    return shutil.copytree(original.parent, tmp_path / "game") / "manifest.toml"


def test_entries_have_file_function_and_lasting_message(recorded):
    errors = known(recorded)["error"]
    assert [(each["file"], each["function"]) for each in errors] == [
        ("res://belfry.gd", name) for name in ("_ready", "_ready", "ring")
    ]
    assert errors[1]["message"].startswith("ERROR: no rope on @Timer@ID:<Timer#ID> at {private}/")
    assert known(recorded)["passes"] == {"quiet[godot]": 1, "town[godot]": 2}


def test_known_errors_survive_edits_and_are_counted(recorded):
    edit(recorded.with_name("belfry.gd"), "extends Node\n", "extends Node\n\n\nvar more := Node.new().free\n")
    pages = {name: recorded.with_name(f"report.{name}") for name in ("junit", "html", "markdown")}
    run = gdsmoke("run", recorded, "-j1", *(f"--{name}={path}" for name, path in pages.items()))
    assert run.code == 0, run.out
    for text in (run.out, *(page.read_text("utf-8") for page in pages.values())):
        assert "this run tolerated 5 errors by known_errors.toml" in text


def test_same_message_from_another_function_is_red(recorded):
    edit(recorded.with_name("town.gd"), "quit()", 'root.get_node("Belfry").toll()\n    quit()')
    result = gdsmoke("run", recorded, "--row=town").only
    assert [problem.place for problem in result.problems] == ["res://belfry.gd:8"]


def test_known_script_error_must_not_cost_a_check(recorded):
    edit(recorded.with_name("town.gd"), "ring()", "ring(1)")
    assert "it passed 1 of the 2 checks" in why(gdsmoke("run", recorded, "--row=town").only)


def test_mended_error_is_named_and_removed_only_by_a_whole_run(recorded, tmp_path):
    edit(recorded.with_name("belfry.gd"), 'get_node("Clapper")', "pass")
    gone = "no longer occurs: res://belfry.gd in _ready: ERROR: Node not found"
    shards = [tmp_path / f"{index}.json" for index in (1, 2)]
    for index, file in enumerate(shards, 1):
        assert "no longer" not in gdsmoke("run", recorded, f"--shard={index}/2", "--json", file).out
    merged = gdsmoke("report", *shards).out
    assert (gone in merged, merged.count("no longer occurs")) == (True, 1), merged
    assert "nothing new to record" in gdsmoke("baseline", recorded, "--row=quiet").out
    assert "0 added, 1 removed" in gdsmoke("baseline", recorded, "-j1").out
    assert len(known(recorded)["error"]) == 2


def test_failures_are_never_recorded(godot, tmp_path):
    manifest = game(tmp_path, FAILING)
    run = gdsmoke("baseline", manifest, "-j2")
    assert (run.code, "6 items still red" in run.out) == (1, True), run.out
    assert "wrong weight" in run.out
    elsewhere = [each["message"] for each in known(manifest)["error"] if each["file"] != "res://belfry.gd"]
    assert elsewhere == ["ERROR: old squeak"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<<<<<<< HEAD", "known_errors.toml: not valid TOML"),
        ('[[error]]\nfile = "a"\nfunction = "b"', "known_errors.toml: at error 1 message: Field required"),
        ("format = 2", "known_errors.toml: at format"),
    ],
)
def test_damaged_file_is_refused_and_kept(tmp_path, text, message):
    file = write(tmp_path / "known_errors.toml", text)
    run = gdsmoke("baseline", game(tmp_path, SCRIPTS))
    assert (run.code, message in run.out, file.read_text()) == (2, True, text), run.out


@pytest.mark.full
def test_without_a_manifest_only_findings_are_removed(godot, tmp_path):
    entry = '[[error]]\nfile = "res://a.gd"\nfunction = ""\nmessage = "{}"\n'
    text = (
        entry.format("ERROR: of a row") + entry.format("compile_error: mended") + '[passes]\n"a[godot]" = 2'
    )
    write_project(tmp_path, {"known_errors.toml": text, "test_a.gd": script('print("PASS a")\nquit()')})
    run = gdsmoke("baseline", tmp_path)
    after = known(tmp_path / "smoke.toml")
    assert [each["message"] for each in after.get("error", [])] == ["ERROR: of a row"]
    assert (run.code, after["passes"]["a[godot]"], "init --update" in run.out) == (0, 2, False), run.out
