class_name VariationRow
extends Resource
## Describes a change of terrain that a level's boards can have.

enum Scope { REGION, GLOBAL }

@export var variation_id: String = ""
@export var scope: Scope = Scope.REGION
@export var axis: String = ""
@export_range(1, 99, 1, "or_greater") var level_index: int = 1
