class_name SupportRoutineTable
extends DataTable

const FILE := "routines.tres"
const KEY := ["routine_id"]

@export var rows: Array[SupportRoutineRow] = []
