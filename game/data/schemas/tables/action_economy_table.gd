class_name ActionEconomyTable
extends DataTable

const FILE := "action_economy.tres"
const SINGLETON := true

@export var rows: Array[ActionEconomyRow] = []
