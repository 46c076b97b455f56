class_name InnAttributeRow
extends Resource
## Describes a figure that buffs modify and the game reads.

@export var attribute_id: String = ""
@export var base: int = 0
