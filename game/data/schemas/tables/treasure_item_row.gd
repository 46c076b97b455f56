class_name TreasureItemRow
extends Resource
## Describes a treasure that the hero can carry.

@export var item_id: String = ""
@export var display_name: String = ""
