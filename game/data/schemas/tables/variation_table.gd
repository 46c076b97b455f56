class_name VariationTable
extends DataTable

const FILE := "variations.tres"
const KEY := ["variation_id"]
const MAY_BE_EMPTY := true

@export var rows: Array[VariationRow] = []
