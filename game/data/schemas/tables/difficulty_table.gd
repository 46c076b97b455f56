class_name DifficultyTable
extends DataTable

const FILE := "difficulty.tres"
const MAY_BE_EMPTY := true

@export var rows: Array[DifficultyRow] = []
