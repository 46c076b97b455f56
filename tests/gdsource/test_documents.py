"""Scenes, built-in scripts and settings."""

import subprocess

import pytest

from gdsource.resources.embedded import builtin_scripts, write_string
from gdsource.resources.syntax import read_document, read_document_file
from gdsource.resources.values import Builtin, Vector2, Vector2i
from gdsource.settings import parse_config, read_config

SCENE = r"""[gd_scene load_steps=3 format=3 uid="uid://b"]

[ext_resource type="PackedScene" path="res://door.tscn" id="1"]

[sub_resource type="GDScript" id="Own"]
script/source = "extends Node
var a = \"\\n\"\nvar b
var c
"

[node name="Room" type="Node2D" groups=["rooms"]]
script = SubResource("Own")

[node name="Door" parent="." instance=ExtResource("1")]
position = Vector2(1, 2.5)

[node name="门 把" parent="./Door" index="0"]

[connection signal="opened" from="Door" to="." method="_on_opened" binds= [1]]

[editable path="Door"]"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_scene(line_end):
    document = read_document(SCENE.replace("\n", line_end), "room.tscn")
    room, door, handle = document.nodes
    assert document.problems == []
    assert [(node.id, node.parent, node.type) for node in document.nodes] == [
        (".", None, "Node2D"),
        ("Door", ".", ""),
        ("Door/门 把", "Door", ""),
    ]
    assert room.properties["script"] is document.sub_resources["Own"]
    assert (door.instance.path, door.properties) == ("res://door.tscn", {"position": Vector2(1, 2.5)})
    assert document.line_at(handle.offset) == 17
    [connection] = document.connections
    assert (connection.signal, connection.source, connection.target, connection.method) == (
        "opened",
        "Door",
        ".",
        "_on_opened",
    )


def test_a_builtin_script_knows_its_lines_and_can_be_replaced():
    [script] = builtin_scripts(read_document(SCENE, "room.tscn"))
    assert script.source == 'extends Node\nvar a = "\\n"\nvar b\nvar c\n'
    assert [script.file_line(line) for line in (1, 2, 3, 4)] == [6, 7, 7, 8]
    changed = SCENE[: script.start] + write_string(script.source + '# "\\') + SCENE[script.end :]
    assert builtin_scripts(read_document(changed, "room.tscn"))[0].source == script.source + '# "\\'


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("12", 12),
        ("1\na = 1", 1),
        ("Vector2i(1.0, 2)", Vector2i(1, 2)),
        ("Array[int]([1.0])", [1]),
        ("Quat( 0, 0, 0, 1 )", Builtin("Quaternion", (0, 0, 0, 1))),
        ('PoolStringArray("x",)', Builtin("PackedStringArray", ("x",))),
    ],
)
def test_what_the_engine_reads_as_it_was_meant_is_no_problem(written, value):
    document = read_document(f'[gd_scene format=3]\n[node name="A" type="Node"]\na = {written}', "a.tscn")
    assert (document.problems, document.nodes[0].properties["a"]) == ([], value)


def test_a_faulty_scene_gives_what_can_be_read(tmp_path):
    (tmp_path / "a.tscn").write_bytes(SCENE.replace("position", "<<<<<<< HEAD\nposition").encode("gbk"))
    document = read_document_file(tmp_path / "a.tscn")
    assert [problem.line for problem in document.problems] == [18, 15]
    assert len(document.nodes) == 3
    assert "cannot read" in read_document_file(tmp_path / "absent.tscn").problems[0].message


CONFIG = """; a comment
config_version=5
[application]
config/name="a;b
[not] = a section"
config/features = PackedStringArray("4.6") ; why
"名 字"={
"k": [1]
}
[preset.0.options]
size.web=1
size.web=2
# This is no comment to the engine.
lost=3
last=4"""


def test_settings_are_read_as_the_engine_reads_them(godot, tmp_path):
    (tmp_path / "a.cfg").write_text(CONFIG, encoding="utf-8")
    (tmp_path / "main.gd").write_text(
        "extends SceneTree\nfunc _init():\n\tvar file = ConfigFile.new()\n\tfile.load('res://a.cfg')\n"
        "\tfor section in file.get_sections():\n\t\tfor key in file.get_section_keys(section):\n"
        "\t\t\tprint('KEY ', section.path_join(key))\n\tquit()\n"
    )
    command = [godot, "--headless", "--path", tmp_path, "--script", "res://main.gd"]
    run = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=120
    )
    config = read_config(tmp_path / "a.cfg")
    assert list(config.values) == [line[4:] for line in run.stdout.splitlines() if line.startswith("KEY ")]
    assert config.values["application/config/name"] == "a;b\n[not] = a section"
    assert config.values["preset.0.options/size.web"] == 2
    assert [problem.line for problem in config.problems] == [13]


def test_a_bad_setting_hides_no_later_one():
    config = parse_config("\ufeff[a]\r\nb=oops\r\nc=1\r\n")
    assert [(entry.name, entry.value, entry.line) for entry in config.entries] == [("a/c", 1, 3)]
    assert [problem.line for problem in config.problems] == [2]
