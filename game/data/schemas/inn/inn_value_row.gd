class_name InnValueRow
extends Resource
## Describes a value that the game sets and conditions watch.

@export var value_id: String = ""
@export var minimum: int = 0
@export var maximum: int = 0
@export var start: int = 0
