class_name LevelRow
extends Resource
## Gives a level's name and the shape of its map.

const REQUIRED := ["nodes_per_depth"]

@export_range(1, 99, 1, "or_greater") var level_index: int = 1
@export var layer_name: String = ""
@export_range(1, 9) var nodes_per_depth: Array[int] = []
