"""The scripts in corpus/schema, declared in Python."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Annotated

from gdrules.tres import Color, Dictionary, EngineType, Name, NodePath, OneOf, Range, Vector2, Vector2i

CORPUS = Path(__file__).parent / "corpus"

Element = IntEnum("Element", {"NONE": 0, "FIRE": 1, "ICE": 10, "STORM": 11})
Rarity = IntEnum("Rarity", {"COMMON": 0, "RARE": 1, "EPIC": 5, "LEGEND": 6})


@dataclass(frozen=True)
class Effect:
    kind: Name = "damage"
    amount: int = 1


@dataclass(frozen=True)
class ItemRow:
    id: Name = ""
    display_name: str = "未命名"
    text: str = ""
    hp: int = 100
    speed: float = 1.5
    level: Annotated[int, Range(1, 10)] = 1
    enabled: bool = True
    rarity: Rarity = Rarity.RARE
    attack: Annotated[str, OneOf("melee", "ranged")] = "melee"
    slot: Annotated[int, OneOf(0, 4, 5)] = 0
    size: Vector2i = Vector2i(1, 1)  # noqa: RUF009
    tags: tuple[Name, ...] = ()
    costs: tuple[int, ...] = (1, 2)
    stats: Mapping[Name, int] = field(default_factory=dict)
    effects: tuple[Effect, ...] = ()
    next: Effect | None = None


@dataclass(frozen=True)
class WeaponRow(ItemRow):
    damage: int = 7


@dataclass(frozen=True)
class ItemTable:
    rows: tuple[ItemRow, ...] = ()


@dataclass(frozen=True)
class Misc:
    values: tuple[object, ...] = ()
    table: Dictionary = field(default_factory=Dictionary)
    floats: tuple[float, ...] = ()
    elements: tuple[Element, ...] = ()
    by_id: Mapping[Name, Effect] = field(default_factory=dict)
    by_cell: Mapping[Vector2i, float] = field(default_factory=dict)
    path: NodePath = NodePath()  # noqa: RUF009
    offset: Vector2 = Vector2(0.0, 0.0)  # noqa: RUF009
    tint: Color = Color(0.0, 0.0, 0.0)  # noqa: RUF009
    flags: int = 0
    bytes: Annotated[tuple[int, ...], EngineType("PackedByteArray")] = ()
    ints: Annotated[tuple[int, ...], EngineType("PackedInt32Array")] = ()
    f32: Annotated[tuple[float, ...], EngineType("PackedFloat32Array")] = ()
    names: Annotated[tuple[str, ...], EngineType("PackedStringArray")] = ()


def schema_of(path):
    source = path.read_bytes()
    return Misc if b"misc.gd" in source else ItemTable if b"item_table.gd" in source else ItemRow
