class_name InnAttributeRow
extends Resource
## Describes a figure that buffs modify and the game reads.

@export var attribute_id: String = ""
@export var base: int = 0
## It is computed in thousandths, and not in whole numbers.
@export var fractional: bool = false
## A modifier on staff or a zone reaches the inn only if its buff projects it.
@export var per_target: bool = false
