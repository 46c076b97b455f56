class_name SupportRoutineRow
extends Resource
## Lists the gambits that a support fights by. Include one that is always legal, such as a pass.

const REQUIRED := ["gambit_ids"]
const DISTINCT := ["gambit_ids"]
const REFERENCES := {"gambit_ids": "SupportGambitTable"}

@export var routine_id: String = ""
@export var gambit_ids: Array[String] = []
