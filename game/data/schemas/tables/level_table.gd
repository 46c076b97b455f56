class_name LevelTable
extends DataTable

const FILE := "levels.tres"
const KEY := ["level_index"]

@export var rows: Array[LevelRow] = []
