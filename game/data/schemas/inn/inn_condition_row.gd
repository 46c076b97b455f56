class_name InnConditionRow
extends Resource
## Names a value with its two thresholds, a member of staff on duty, or clauses to combine.

enum Comparison { BELOW, ABOVE }

const DISTINCT := ["all_of", "any_of"]
const REFERENCES := {"value_id": "InnValueTable", "on_duty": "InnStaffTable"}

@export var value_id: String = ""
@export var mount_below: int = 0
@export var unmount_at: int = 0
@export var on_duty: String = ""
## This target holds the buff while the condition is met.
@export var target: String = "inn"
@export var comparison: Comparison = Comparison.BELOW
@export var mount_above: int = 0
@export var all_of: Array[String] = []
@export var any_of: Array[String] = []
@export var negated: bool = false
## Only a clause has one, and a clause has no use for `target`.
@export var clause_id: String = ""
