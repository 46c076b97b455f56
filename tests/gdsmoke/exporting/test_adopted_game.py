"""A game that was adopted in the editor, and then gets an export target."""

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.projects import script, write_manifest, write_project

pytestmark = pytest.mark.full

FILES = {
    "old.gd": script('root.get_node("Hud")\nprint("PASS a")\nquit()'),
    "addons/gut/gut_cmdln.gd": script('print("FAIL a" if OS.has_feature("template") else "PASS a")\nquit()'),
}


@pytest.fixture(scope="module")
def run(templates, tmp_path_factory):
    folder = write_project(tmp_path_factory.mktemp("adopted"), FILES)
    targets = {"editor": {"project": "."}, "release": {"project": ".", "export": "release"}}
    manifest = write_manifest(folder, targets, [{"script": name} for name in FILES], {"tripwires": False})
    assert gdsmoke("baseline", manifest, "--target=editor").code == 0
    return gdsmoke("run", manifest, "--target=release")


def test_error_that_the_editor_recorded_is_known_in_a_release_build(run):
    result = run.items["old[release]"]
    assert (result.outcome, len(result.tolerated)) == ("passed", 1), why(result)


def test_framework_is_said_not_to_run_in_an_export(run):
    assert "GUT and gdUnit4 need the editor build" in why(run.items["gut_cmdln[release]"])
