class_name SupportGambitTable
extends DataTable

const FILE := "gambits.tres"
const KEY := ["gambit_id"]

@export var rows: Array[SupportGambitRow] = []
