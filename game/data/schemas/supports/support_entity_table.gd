class_name SupportEntityTable
extends DataTable

const FILE := "entities.tres"
const KEY := ["entity_id"]

@export var rows: Array[SupportEntityRow] = []
