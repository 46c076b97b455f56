class_name SupportGambitRow
extends Resource
## Names an action for an AI to try. The highest priority goes first, and then the lowest id.

const REQUIRED := ["action_id"]
const REFERENCES := {"action_id": "SupportActionTable"}

@export var gambit_id: String = ""
@export var priority: int = 0
@export var action_id: String = ""
