class_name SupportModeTable
extends DataTable

const FILE := "modes.tres"
const KEY := ["mode_id"]

@export var rows: Array[SupportModeRow] = []
