class_name SupportRevisionTable
extends DataTable

const FILE := "revision.tres"
const SINGLETON := true

@export var rows: Array[SupportRevisionRow] = []
