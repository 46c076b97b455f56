class_name SupportRow
extends Resource
## Describes equipment that joins its owner's encounters as a participant.

## This is not a bool, because the engine never saves a default, and the choice must be made.
enum CountsForOutcome { UNSET, NO, YES }

const MAX_INTERVAL := 10000
const REQUIRED := [
	"entity_definition_id",
	"owner_activation_interval",
	"counts_for_outcome",
	"routine_ids",
	"default_routine_id",
]
const DISTINCT := ["routine_ids"]
const REFERENCES := {
	"entity_definition_id": "SupportEntityTable",
	"routine_ids": "SupportRoutineTable",
	"default_routine_id": "SupportRoutineTable",
}

@export var support_id: String = ""
@export var entity_definition_id: String = ""
## It gets a turn once its owner has completed this many activations.
@export_range(1, MAX_INTERVAL) var owner_activation_interval: int = 0
@export var counts_for_outcome: CountsForOutcome = CountsForOutcome.UNSET
@export var routine_ids: Array[String] = []
@export var default_routine_id: String = ""
