class_name InnZoneRow
extends Resource
## Describes a part of the inn that can hold buffs.

@export var zone_id: String = ""
@export var display_name: String = ""
## The tags of its buffs do not reach the inn.
@export var keeps_tags: bool = false
