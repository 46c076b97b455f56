class_name InnConditionRow
extends Resource
## Names either a value with its two thresholds, or a member of staff who must be on duty.

const REFERENCES := {"value_id": "InnValueTable", "on_duty": "InnStaffTable"}

@export var value_id: String = ""
@export var mount_below: int = 0
@export var unmount_at: int = 0
@export var on_duty: String = ""
## This target holds the buff while the condition is met.
@export var target: String = "inn"
