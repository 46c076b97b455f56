class_name AdventureTable
extends DataTable

const FILE := "adventure.tres"
const SINGLETON := true

@export var rows: Array[AdventureRow] = []
