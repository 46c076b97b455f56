"""Small assets, editor plugins and stand-in programs for the tests of the import."""

import pytest

from tests.support.platforms import WINDOWS
from tests.support.projects import script, write


def program(path, code):
    if WINDOWS:
        pytest.skip("the stand-in is a shell script")
    write(path, f"#!/bin/sh\n{code}\n").chmod(0o755)
    return path


def picture(width):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="4"/>'


def reports(expression):
    """A script that prints the expression as the value `it`, and quits even if that fails."""
    return script("report()\nquit()", f'func report():\n    print("VALUE it ", {expression})')


def plugin(name, code):
    config = f'[plugin]\nname="{name}"\ndescription=""\nauthor=""\nversion="1"\nscript="plugin.gd"\n'
    return {
        f"addons/{name}/plugin.cfg": config,
        f"addons/{name}/plugin.gd": f"@tool\nextends EditorPlugin\n{code}",
    }


def enabling(*names):
    paths = ", ".join(f'"res://addons/{name}/plugin.cfg"' for name in names)
    return f"[editor_plugins]\nenabled=PackedStringArray({paths})"


# This imports a number from a text file, and multiplies it by a constant that lies outside the plugin.
LEVEL_IMPORTER = """
class Importer extends EditorImportPlugin:
    func _get_importer_name(): return "level"
    func _get_visible_name(): return "Level"
    func _get_recognized_extensions(): return PackedStringArray(["txt"])
    func _get_save_extension(): return "res"
    func _get_resource_type(): return "Resource"
    func _get_preset_count(): return 1
    func _get_preset_name(_index): return "Default"
    func _get_import_options(_path, _index): return []
    func _get_priority(): return 1.0
    func _get_import_order(): return 0
    func _import(source, save, _options, _variants, _generated):
        var text = FileAccess.get_file_as_string(source).strip_edges()
        if not text.is_valid_int():
            push_error("not a number: " + text)
            return ERR_PARSE_ERROR
        var level = Resource.new()
        level.set_meta("hp", int(text) * preload("res://scale.gd").FACTOR)
        return ResourceSaver.save(level, save + ".res")
const UNRELATED = ["gd", "tres", "toml", "yaml"]
var importer
func _enter_tree():
    importer = Importer.new()
    add_import_plugin(importer)
func _exit_tree():
    remove_import_plugin(importer)
    importer = null
"""
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"
