class_name BoardGenTable
extends DataTable

const FILE := "board_gen.tres"

@export var rows: Array[BoardGenRow] = []
