"""`gdsmoke check` against one engine process that only loads every file, and at ten times the size.

Run `python benchmarks/check.py` on a quiet machine, with GODOT set. Exits 1 if a limit is missed.
"""

import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from measuring import GDSMOKE, Figure, report, seconds

# Each part is a script of about 200 lines, a scene of 21 nodes and a resource.
PARTS = 500
GROWTH = 10
REPEATS = 3
CHECK = [*GDSMOKE, "check"]
LOADER = """extends SceneTree

var kept := []

func _initialize() -> void:
	for folder in DirAccess.get_directories_at("res://parts"):
		for file in DirAccess.get_files_at("res://parts/" + folder):
			if not file.ends_with(".uid"):
				kept.append(load("res://parts/%s/%s" % [folder, file]))
	quit(1 if kept.is_empty() or null in kept else 0)
"""
STATS = """class_name Stats
extends Resource

@export var title := ""
@export_range(1, 99) var level := 1
@export var costs: Array[int] = []
"""


def script(number: int) -> str:
    steps = "".join(
        f"""
func step{step}(delta: float) -> void:
	var heading := (target - position).normalized()
	for child: Node in get_children():
		if child is Sprite2D and stats.level > {step}:
			child.rotation = lerp_angle(child.rotation, heading.angle(), delta)
	if position.distance_to(target) < speed * delta:
		arrived.emit()
		print("part {number} arrived at %s" % target)
	position += heading * speed * delta
"""
        for step in range(20)
    )
    return f"""class_name Part{number}
extends Node2D

signal arrived

const DEFAULTS := preload("part{number}.tres")

@export var stats: Stats = DEFAULTS
@export_range(0, 500) var speed := 1.0
var target := Vector2.ZERO
var leader: Part{number // 2}
{steps}"""


def scene(number: int) -> str:
    children = "".join(
        f"""
[node name="Sprite{child}" type="Sprite2D" parent="."]
position = Vector2({child}, {number}.5)
modulate = Color(1, 0.5, 0.25, 1)

[node name="Label" type="Label" parent="Sprite{child}"]
offset_right = 40.0
theme_override_font_sizes/font_size = 12
text = "Part {number}"
"""
        for child in range(10)
    )
    return f"""[gd_scene format=3]

[ext_resource type="Script" path="part{number}.gd" id="1"]
[ext_resource type="Resource" path="part{number}.tres" id="2"]

[node name="Part" type="Node2D"]
script = ExtResource("1")
stats = ExtResource("2")
speed = 20.0
{children}
[connection signal="arrived" from="." to="Sprite0" method="hide"]
"""


def resource(number: int) -> str:
    return f"""[gd_resource type="Resource" script_class="Stats" format=3]

[ext_resource type="Script" path="res://stats.gd" id="1"]

[resource]
script = ExtResource("1")
title = "Part {number}"
level = {number % 99 + 1}
costs = Array[int]([1, 2, {number}])
"""


def write_project(folder: Path, parts: int) -> Path:
    files = {"project.godot": "config_version=5\n", "stats.gd": STATS, "load_all.gd": LOADER}
    for number in range(parts):
        stem = f"parts/{number // 50}/part{number}"
        files |= {
            f"{stem}.gd": script(number),
            f"{stem}.tscn": scene(number),
            f"{stem}.tres": resource(number),
        }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def check(folder: Path) -> Iterator[Figure]:
    os.environ["XDG_CACHE_HOME"] = str(folder / "cache")
    engine = [os.environ.get("GODOT", "godot"), "--headless", "--path", "."]
    project = write_project(folder / "small", PARTS)
    subprocess.run(
        [*engine, "--import"], cwd=project, stdin=subprocess.DEVNULL, capture_output=True, check=True
    )
    seconds(CHECK, project)
    # Taking turns exposes both to the same load on the machine.
    turns = [
        (seconds([*engine, "--script", "load_all.gd"], project), seconds(CHECK, project))
        for _ in range(REPEATS)
    ]
    loading, checking = map(min, zip(*turns, strict=True))
    detail = f"{checking:.1f} s and {loading:.1f} s for {3 * PARTS:,} files"
    yield Figure("The check, against loading every file", checking / loading, detail, at_most=1.5)

    project = write_project(folder / "large", PARTS * GROWTH)
    seconds(CHECK, project)
    grown = seconds(CHECK, project)
    title = f"Cost per file at {GROWTH} times the size"
    yield Figure(title, grown / checking / GROWTH, f"{grown:.1f} s", at_most=1.15)


if __name__ == "__main__":
    report([check])
