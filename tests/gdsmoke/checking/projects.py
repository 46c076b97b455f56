"""Two projects: one in which everything is sound however odd, and the faults that are laid over it.

In a faulty file, `«category: words»` marks a line that must give such a finding, and is not written.
"""

import re

_MARK = re.compile(r"«(\w+): ([^»]*)»")

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"/>'
MODEL = '{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"name": "Wheel"}]}'


def scene(*parts):
    return "\n".join(["[gd_scene format=3]", *parts, ""])


def resource(*parts, kind="Resource", uid=""):
    return "\n".join(
        [f'[gd_resource type="{kind}" format=3{uid and f" uid={chr(34)}{uid}{chr(34)}"}]', *parts, ""]
    )


def ext(number, path, kind="Script", uid=""):
    with_uid = f' uid="{uid}"' if uid else ""
    return f'[ext_resource type="{kind}"{with_uid} path="res://{path}" id="{number}"]'


def item(*lines, uid=""):
    return resource(ext(1, "item.gd"), "[resource]", 'script = ExtResource("1")', *lines, uid=uid)


def of_door(*parts):
    """Gives a scene that instances the door."""
    root = '[node name="Room" type="Node"]\n[node name="Door" parent="." instance=ExtResource("1")]'
    return scene(ext(1, "door.tscn", "PackedScene"), root, *parts)


SOUND = {
    "project.godot": """config_version=5
[application]
run/main_scene="res://door.tscn"
[autoload]
Game="*res://game.gd"
Keys="*uid://keys"
""",
    "z_keys.gd": "extends Node\nclass Key:\n\tvar code := 1\nvar first := Key.new()\n",
    "z_keys.gd.uid": "uid://keys",
    "a_keys_user.gd": "extends Node\nvar key: Keys.Key = Keys.first\n",
    "game.gd": """extends Node
var gold := 3
func _init() -> void:
	FileAccess.open("res://autoload_ran.txt", FileAccess.WRITE)
	OS.crash("an autoload ran")
""",
    "icon.svg": SVG,
    "car.gltf": MODEL,
    "texts.csv": "keys,en\nHELLO,Hello\n",
    "item.gd": """class_name Item extends Resource
enum Rarity { COMMON, RARE = 5 }
static var made := 0
@export var title := ""
@export var tag := &""
@export var hp := 0
@export var speed := 0.0
@export var enabled := true
@export var size := Vector2i.ONE
@export_range(1, 99) var level := 1
@export_range(0, 10, 1, "or_greater") var price := 0
@export_range(-90, 90, 1, "radians_as_degrees") var angle := 0.0
@export var rarity := Rarity.COMMON
@export_enum("fire", "ice") var element := "fire"
@export_flags("a", "b") var flags := 0
@export var costs: Array[int] = []
@export var rarities: Array[Rarity] = []
@export var stats: Dictionary[String, int] = {}
@export var parts: Array[Item] = []
@export var next: Item
@export var icon: Texture2D
@export var anything: Variant
var hidden := 0
""",
    "weapon.gd": "extends Item\n@export var edge := 1\n",
    "other.gd": "extends Resource\n",
    "sword.tres": resource(
        ext(1, "item.gd"),
        ext(2, "weapon.gd"),
        ext(3, "icon.svg", "Texture2D", "uid://unknown"),
        '[sub_resource type="Resource" id="a"]\nscript = ExtResource("2")\nedge = 2\nhp = 1',
        '[resource]\nresource_name = "Sword"\nscript = ExtResource("1")',
        'title = &"a"\ntag = "a"\nhp = 2.0',
        "speed = 2",
        "size = Vector2(1, 2)\nprice = 500\nangle = 1.5707964\nrarity = 5\nflags = 3\ncosts = [1.0]",
        'parts = Array[ExtResource("1")]([SubResource("a"), null])',
        'next = SubResource("a")\nicon = ExtResource("3")',
        'stats = {&"a": 1}\nanything = 1\nhidden = 1\nmade = 1\nmetadata/note = "x"\nlevel = 99',
        uid="uid://sword",
    ).rstrip(),
    "moved.tres": resource(
        ext(1, "item.gd"),
        ext(2, "old/sword.tres", "Resource", "uid://sword"),
        '[resource]\nscript = ExtResource("1")\nnext = ExtResource("2")',
    ),
    "dynamic.gd": """extends Resource
@export_range(0, 1) var wide := 0
func _set(_name: StringName, _value: Variant) -> bool: return true
func _validate_property(_property: Dictionary) -> void: pass
""",
    "dynamic.tres": resource(
        ext(1, "dynamic.gd"), '[resource]\nscript = ExtResource("1")\nwhatever = 1\nwide = 5'
    ),
    "door.gd": """extends Area2D
signal opened
const Own := preload("res://door.tscn")
@export var locked := false
@export var key: Node
func _on_opened() -> void:
	var gold := Game.gold
	if ResourceLoader.exists("res://optional.tres"):
		print(gold, load("res://optional.tres"), load("res://%s.tres" % name))
	print(load("res://texts.en.translation"))
	ConfigFile.new().load("res://absent.cfg")  # load("res://absent.tres")
""",
    "door.tscn": scene(
        ext(1, "door.gd"),
        '[sub_resource type="RectangleShape2D" id="old"]\nextents = Vector2(1, 1)',
        '[sub_resource type="Shader" id="s"]\ncode = "shader_type canvas_item;\nuniform float glow;"',
        '[sub_resource type="ShaderMaterial" id="m"]\nshader = SubResource("s")\nshader_parameter/glow = 1.0',
        '[node name="Door" type="Area2D" node_paths=PackedStringArray("key")]',
        'material = SubResource("m")\nscript = ExtResource("1")\nkey = NodePath("Shape")',
        '[node name="Shape" type="CollisionShape2D" parent="." unique_id=77]\nshape = SubResource("old")',
        '[node name="Menu" type="OptionButton" parent="."]\nlayout_mode = 0\nanchors_preset = -1',
        'theme_override_colors/font_color = Color(1, 0, 0, 1)\nitem_count = 1\npopup/item_0/text = "a"',
        '[connection signal="opened" from="." to="." method="_on_opened"]',
        '[connection signal="pressed" from="Menu" to="." method="queue_free"]',
    ),
    "gate.tscn": scene(
        ext(1, "door.tscn", "PackedScene"),
        '[node name="Gate" instance=ExtResource("1")]\nlocked = true',
        '[node name="Shape" parent="." index="0"]\ndisabled = true',
    ),
    "room.tscn": scene(
        ext(1, "gate.tscn", "PackedScene"),
        ext(2, "car.gltf", "PackedScene"),
        '[sub_resource type="GDScript" id="g"]\nscript/source = "extends Node\n@export var own := 0',
        'func ring() -> int:\n\treturn Game.gold\n"',
        '[node name="Room" type="Node"]\nscript = SubResource("g")\nown = 2',
        '[node name="Gate" parent="." instance=ExtResource("1")]',
        '[node name="Menu" parent="Gate" index="1"]\ntext = "b"',
        '[node name="Car" parent="." instance=ExtResource("2")]',
        '[node name="Wheel" parent="Car" index="0"]\nvisible = false',
        '[node name="Later" parent="." instance_placeholder="res://door.tscn"]\nlocked = true',
        '[connection signal="opened" from="Gate" to="." method="ring"]',
    ),
    "renamed.tscn": of_door('[node name="OldShape" parent="Door" index="0" unique_id=77]\ndisabled = true'),
    "maker.gd": """extends Node
func _init() -> void:
	var child := Timer.new()
	child.name = "Made"
	add_child(child)
	add_user_signal("made")
""",
    "maker.tscn": scene(
        ext(1, "maker.gd"),
        '[node name="Maker" type="Node"]\nscript = ExtResource("1")',
        '[connection signal="made" from="." to="Made" method="stop"]',
    ),
    "buses.tres": resource('[resource]\nbus/0/send = &""', kind="AudioBusLayout"),
    "haptic.tres": resource("[resource]\naction_type = 4", kind="OpenXRAction"),
    "godot_3.tres": '[gd_resource type="FontFile" format=2]\n[sub_resource type="FontFile" id=1]\n'
    "[resource]\nfont_data = SubResource( 1 )\n",
    "old_menu.tscn": scene(
        '[node name="A" type="PopupMenu"]\nitems = ["a", null, 0, false, false, 0, 0, null, "", false]'
    ),
    "shape.gd": "@abstract class_name Shaped extends Node\n@abstract func area() -> float\n",
    "tool.gd": "@tool\nextends EditorScript\nfunc _run() -> void:\n\tEditorInterface.save_scene()\n",
    "noisy.gd": "extends Node\nstatic func _static_init() -> void:\n\tpush_error(Game.gold)\n",
    "glow.gdshaderinc": "float glow() { return 1.0; }\n",
    "glow.gdshader": 'shader_type spatial;\n#include "glow.gdshaderinc"\nfloat f() { return glow(); }',
    "old/.gdignore": "",
    "old/broken.gd": "extends = \n",
    "addons/tool/broken.gd": "extends = \n",
}

FAULTS = {
    "override.cfg": """[application]
run/main_scene="res://gone.tscn"«file_missing: the main scene»
[autoload]
Lost="*uid://lost"«file_missing: the autoload Lost»
Bad="*res://f/syntax.gd"
""",
    "f/syntax.gd": "class_name Syntax extends Node\nvar hp = = 3«compile_error: Expected expression»\n",
    "f/heir.gd": "extends Syntax\nfunc f():\n\thp += 1\n",
    "f/user.gd": "extends Node\nfunc f():\n\tvar a := Bad.hp\n\tvar b := a + 1\n\tvar c := Syntax.new()\n",
    "f/both.gd": 'extends Node\nvar a := Syntax.new()\nvar b: int = "x"«compile_error: int»\n',
    "f/body.gd": "class_name Body extends Node\nfunc f():\n\tCircle.new(nope)«compile_error: nope»\n",
    "f/circle.gd": "class_name Circle extends Node\nvar body := Body.new()\n",
    "f/paths.gd": """extends Node
const A := preload("gone.gd")«file_missing: res://f/gone.gd»
const B := preload("res://Icon.svg")«wrong_case: res://icon.svg»
var a := A.new()
func f():
	load("res://gone.tres")«file_missing: load()»
	get_tree().change_scene_to_file("res://F/lost.tscn")«wrong_case: res://f/lost.tscn»
""",
    "addons/tool/needed.gd": "extends Node\nfunc f(:«compile_error: Expected»\n",
    "f/needs_addon.gd": 'extends "res://addons/tool/needed.gd"\n',
    "addons/tool/attached.gd": "extends Node\nvar = 1«compile_error: Expected»\n",
    "f/attaches.tscn": scene(
        ext(1, "addons/tool/attached.gd"), '[node name="A" type="Node"]\nscript = ExtResource("1")'
    ),
    "f/torn.png": "«load_error: cannot load»no picture",
    "f/torn.tscn": scene(
        ext(1, "f/torn.png", "Texture2D"), '[node name="A" type="Sprite2D"]\ntexture = ExtResource("1")'
    ),
    "f/twin_a.gd": "class_name Twin\n",
    "f/twin_b.gd": "extends Node\nclass_name Twin«duplicate_class: twin_a.gd»\n",
    "f/uid_a.tres": item(uid="uid://twin"),
    "f/uid_b.tres": item(uid="uid://twin").replace("]", "]«duplicate_uid: uid_a.tres»", 1),
    "f/other_uid.tres": resource(
        ext(1, "moved.tres", "Resource", "uid://sword") + "«uid_mismatch: res://sword.tres»", "[resource]"
    ),
    "f/bad.gdshader": "shader_type canvas_item;\nvoid fragment() {\n\tCOLOR = nope;«shader_error: nope»\n}\n",
    "f/untyped.gdshader": "void fragment() {}«shader_error: shader_type»\n",
    "f/old_meta.tscn": scene('[node name="A" type="Node"]\n__meta__ = {"a": 1}«unknown_property: __meta__»'),
    "f/bad.gdshaderinc": "\nfloat f() { return zz; }«shader_error: zz»\n",
    "f/includes.gdshader": 'shader_type spatial;\n#include "bad.gdshaderinc"\n',
    "f/lost.tscn": scene(
        ext(1, "gone.png", "Texture2D") + "«file_missing: res://gone.png»",
        '[node name="Cave" type="Sprite2D"]\ntexture = ExtResource("1")',
    ),
    "f/builtin.tscn": scene(
        '[sub_resource type="GDScript" id="g"]\nscript/source = "extends Node\nfunc f():',
        '\tnope()«compile_error: nope»\n"',
        '[sub_resource type="Shader" id="s"]\ncode = "shader_type spatial;',
        'uniform flot a;«shader_error: type»"',
        '[node name="A" type="Node"]\nscript = SubResource("g")\nunknowable = 1',
    ),
    "f/uses_broken.tscn": scene(
        ext(1, "f/heir.gd"), '[node name="A" type="Node"]\nscript = ExtResource("1")\nunknowable = 1'
    ),
    "f/wiring.tscn": of_door(
        '[node name="Shap" parent="Door" index="0"]«missing_node: did you mean \'Shape\'»',
        '[node name="Child" type="Node" parent="Door/Shap"]',
        '[node name="Orphan" type="Node" parent="Nowhere"]«missing_node: Nowhere»',
        '[connection signal="opened" from="Gone" to="." method="queue_free"]«missing_node: Gone»',
        '[connection signal="opend" from="Door" to="." method="queue_free"]«missing_signal: \'opened\'»',
        '[connection signal="ready" from="." to="Door" method="_on_open"]«missing_method: \'_on_opened\'»',
    ),
    "f/model.tscn": scene(
        ext(1, "car.gltf", "PackedScene"),
        '[node name="Car" instance=ExtResource("1")]',
        '[node name="Tyre" parent="." index="0"]«missing_node: car.gltf»',
    ),
    "f/nodes.tscn": of_door(
        "lockd = true«unknown_property: did you mean 'locked'»",
        'key = NodePath("Menu")«type_mismatch: expected Node»',
        '[node name="Label" type="Label" parent="."]',
        "txet = \"a\"«unknown_property: did you mean 'text'»",
        "theme_overide_colors/font_color = Color(1, 1, 1, 1)«unknown_property: theme_override_colors/»",
        'rotation = "a lot"«type_mismatch: expected float»',
        "process_mode = 17«out_of_range: not 17»",
        '[node name="Sprite" type="Sprit2D" parent="."]«unknown_class: did you mean \'Sprite2D\'»',
    ),
    "f/wrong_base.tscn": scene(
        ext(1, "door.gd"),
        '[node name="A" type="Node3D"]\nscript = ExtResource("1")«type_mismatch: extends Area2D»',
    ),
    "f/values.tres": item(
        "levle = 2«unknown_property: did you mean 'level'»",
        'hp = "50"«type_mismatch: expected int»',
        "price = 2.5«type_mismatch: expected int»",
        "speed = null«type_mismatch: delete the line»",
        'enabled = "false"«type_mismatch: expected bool»',
        "size = Vector2(1.5, 2)«type_mismatch: expected Vector2i»",
        "level = 100«out_of_range: in 1..99»",
        "angle = 2.0«out_of_range: 1.57»",
        "rarity = 1«out_of_range: 5 (Rare)»",
        "element = \"fyre\"«out_of_range: did you mean 'fire'»",
        'costs = [1, "2"]«type_mismatch: costs[1]»',
        "rarities = [0, 9]«out_of_range: rarities[1]»",
        "stats = {\"a\": true}«type_mismatch: stats['a']»",
    ),
    "f/objects.tres": resource(
        ext(1, "item.gd"),
        ext(2, "other.gd"),
        ext(3, "door.tscn", "PackedScene"),
        '[sub_resource type="Resource" id="a"]\nscript = ExtResource("2")',
        '[sub_resource type="Resource" id="b"]«unused_resource: \'b\'»\nscript = ExtResource("1")',
        '[resource]\nhp = 3«unknown_property: above `script =`»\nscript = ExtResource("1")',
        'next = SubResource("a")«type_mismatch: expected Item, not res://other.gd»',
        'parts = Array[ExtResource("1")]([SubResource("a")])«type_mismatch: parts[0]»',
        'icon = ExtResource("3")«type_mismatch: expected Texture2D»',
    ),
    "f/text.tres": item(
        "hp = 99999999999999999999«out_of_range: 64-bit»",
        ">>>>>>> topic«parse_error: merge conflict»",
        "level = 2",
        "level = 3«parse_error: set twice»",
        "# a note«parse_error: comments start»",
        'title = "\\u4e2d"«parse_error: corrupts»',
    ),
    "f/packed.tres": item("costs = PackedInt32Array(1)«type_mismatch: expected Array»"),
    "f/refused.tres": item("rarity = RARE«parse_error: not a value»"),
    "f/needs_refused.gd": 'extends Node\nconst R := preload("refused.tres")\nvar hp := R.hp\n',
    "f/abstract.tres": resource("[resource]", kind="Shape2D").replace("]", "]«load_error: cannot load»", 1),
}


def write(folder, files):
    """Writes the files, and gives what their marks expect, by file, line and category."""
    expected = {}
    for name, text in files.items():
        for mark in _MARK.finditer(text):
            expected[name, text.count("\n", 0, mark.start()) + 1, mark[1]] = mark[2]
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(_MARK.sub("", text).encode())
    return expected
