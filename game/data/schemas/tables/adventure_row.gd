class_name AdventureRow
extends Resource
## Says what finishing a level earns.

@export var level_rewards: Array[String] = []
@export_range(0, 99) var keystones_per_level: int = 0
