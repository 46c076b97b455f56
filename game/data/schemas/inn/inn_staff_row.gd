class_name InnStaffRow
extends Resource
## Describes someone who can be on duty and hold buffs.

@export var staff_id: String = ""
@export var display_name: String = ""
## Only a Weighted projection reads it.
@export_range(1, 999) var weight: int = 1
