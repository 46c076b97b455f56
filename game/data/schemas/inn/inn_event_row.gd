class_name InnEventRow
extends Resource
## Describes something that happens to the inn. It unmounts, then mounts.

@export var event_id: String = ""
@export var unmounts: Array[InnPlacementRow] = []
@export var mounts: Array[InnPlacementRow] = []
