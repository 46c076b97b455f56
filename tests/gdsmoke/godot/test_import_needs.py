"""Which changes need an import, decided from records alone. No process runs here."""

import json

import pytest

from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.failures import Failures
from gdsmoke.godot.importing.needs import assets_of, made_by, needs_import, seen_suffixes
from gdsmoke.godot.importing.state import EditorCode, State
from gdsmoke.godot.importing.survey import Change, File, Folder, Survey


def file(role=Role.NONE, value=""):
    return File("", "", "", role, value, "")


PLAIN, SCRIPT, CLASS = file(), file(Role.READ), file(Role.LISTED, "class_name A")
FILES = {
    **dict.fromkeys(["new.png", "kept.csv", "talk.txt", "notes.md", "known.gd.uid"], PLAIN),
    "kept.csv.import": file(Role.KEPT),
    "talk.txt.import": file(Role.CUSTOM),
}
SURVEY = Survey({"res://": Folder("", "", json.dumps(FILES))})
STATE = State(
    code=EditorCode(["res://plugin.gd"], suffixes=[".yml"]),
    suffixes={".gltf": True, ".obj": False, ".dat": False, ".txt": True, ".so": False, ".import": False},
    failures=Failures({"res://broken.dat": "it cannot be loaded"}, ["cannot open res://missed.json"]),
)

NO_IMPORT = {
    "body_of_a_script": ("a.gd", CLASS, CLASS._replace(digest="other")),
    "new_script_without_a_class": ("a.gd", None, SCRIPT),
    "deleted_script_without_a_uid": ("a.gd", SCRIPT, None),
    "new_data": ("a.json", None, PLAIN),
    "suffix_that_was_no_asset": ("a.dat", None, PLAIN),
    "edit_of_other_data": ("a.xyz", PLAIN, PLAIN),
    "asset_that_is_kept_as_it_is": ("kept.csv", PLAIN, PLAIN),
    "part_of_no_asset": ("a.mtl", PLAIN, PLAIN),
    "rebuilt_library": ("a.so", PLAIN, PLAIN),
}
IMPORT = {
    "class_name": ("a.gd", CLASS, file(Role.LISTED, "class_name B")),
    "new_class": ("a.gd", None, CLASS),
    "deleted_class": ("a.gd", CLASS, None),
    "deleted_script_with_a_uid": ("known.gd", SCRIPT, None),
    "asset": ("new.png", PLAIN, PLAIN),
    "import_file": ("talk.txt.import", PLAIN, PLAIN),
    "text_that_a_plugin_imports": ("talk.txt", PLAIN, PLAIN),
    "more_such_text": ("a.txt", None, PLAIN),
    "suffix_that_a_plugin_names": ("a.yml", None, PLAIN),
    "part_of_an_asset": ("a.bin", PLAIN, PLAIN),
    "plugin": ("plugin.gd", SCRIPT, SCRIPT),
    "first_of_its_suffix": ("a.xyz", None, PLAIN),
    "file_that_failed": ("broken.dat", PLAIN, PLAIN),
    "file_that_the_import_missed": ("missed.json", None, PLAIN),
    "pointer": ("a.dat", None, file(Role.LFS_POINTER)),
    "new_library": ("a.so", None, PLAIN),
    "deleted_library": ("a.so", PLAIN, None),
}


@pytest.mark.parametrize("name", NO_IMPORT | IMPORT)
def test_change(name):
    path, old, new = (NO_IMPORT | IMPORT)[name]
    assert needs_import(Change(f"res://{path}", old, new), STATE, SURVEY) == (name in IMPORT)


def test_assets_are_what_the_engine_or_a_plugin_imports():
    assert assets_of(SURVEY) == {"res://new.png": Role.NONE, "res://talk.txt": Role.CUSTOM}
    assert {suffix for suffix, is_asset in seen_suffixes(SURVEY).items() if is_asset} == {".png", ".txt"}


def test_scenes_depend_on_the_code_of_importers_only_if_it_changes_them():
    assert made_by(EditorCode()) == {Role.CUSTOM}
    assert made_by(EditorCode(changes_scenes=True)) == {Role.CUSTOM, Role.SCENE}
