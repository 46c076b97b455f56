extends RefCounted
## Lists every table of the catalog `supports`.

const ROOT := "res://data/supports"


static func tables() -> Array[Script]:
	return [
		SupportRevisionTable,
		SupportModeTable,
		SupportPolicyTable,
		SupportTable,
		SupportRoutineTable,
		SupportGambitTable,
		SupportEntityTable,
		SupportActionTable,
	]
