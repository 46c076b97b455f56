extends RefCounted
## Lists every table of the catalog `supports`.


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
