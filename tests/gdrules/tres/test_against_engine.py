"""The engine saves and loads random numbers, and the reader must get the same bits."""

import random
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

from gdrules import tres
from gdsource.resources.values import type_name

CODES = {"PackedByteArray": "B", "PackedInt32Array": "i", "PackedInt64Array": "q", "PackedFloat64Array": "d"}


def decimals(count):
    chance = random.Random(5)
    for _ in range(count):
        whole, fraction = ("".join(chance.choices("00123456789", k=chance.randint(1, 22))) for _ in range(2))
        exponent = chance.choice(["", "", f"e{chance.randint(-30, 30)}", f"E{chance.randint(-340, 340):+}"])
        yield f"{chance.choice(['', '-'])}{whole[: chance.choice([1, 5, 22])]}.{fraction}{exponent}"


@pytest.fixture(scope="module")
def engine_run(godot, tmp_path_factory):
    project = tmp_path_factory.mktemp("project")
    shutil.copy(Path(__file__).with_name("engine_values.gd"), project)
    (project / "project.godot").write_text("config_version=5\n")
    numbers = f"[PackedFloat64Array({', '.join(decimals(10_000))})]"
    (project / "written.tres").write_text(
        f'[gd_resource type="Resource"]\n[resource]\nmetadata/values = {numbers}\n'
    )
    command = [godot, "--headless", "--path", project, "--script", "res://engine_values.gd"]
    run = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60, check=True
    )
    return project, [line.split() for line in run.stdout.splitlines()]


def flatten(value):
    parts = value.parts if isinstance(value, tres.Builtin) else value
    return [number for part in parts for number in flatten(part)] if isinstance(parts, tuple) else [parts]


def engine_numbers(name, encoded):
    code = CODES.get(name, "i" if name.endswith("i") else "f")
    payload = bytes.fromhex(encoded)[8 if name.startswith("Packed") else 4 :]
    return [number for (number,) in struct.iter_unpack(f"<{code}", payload)]


@pytest.mark.parametrize(("file", "types"), [("saved", 25), ("written", 1)])
def test_numbers_match_to_the_last_bit(engine_run, file, types):
    project, lines = engine_run
    loaded = [line[1:] for line in lines if line[:1] == [file]]
    values = tres.parse_file(project / f"{file}.tres").resource.properties["metadata/values"]
    assert len({name for name, _ in loaded}) == types
    for value, (name, encoded) in zip(values, loaded, strict=True):
        assert type_name(value) == name
        assert list(map(repr, flatten(value))) == list(map(repr, engine_numbers(name, encoded)))


def test_values_that_mean_nothing_outside_the_engine_are_described(engine_run):
    others = tres.parse_file(engine_run[0] / "saved.tres").resource.properties["metadata/others"]
    assert list(map(type_name, others)) == ["RID", "Callable", "Signal", "Object", "NodePath"]
