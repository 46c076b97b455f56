class_name InnAttributeTable
extends DataTable

const FILE := "attributes.tres"
const KEY := ["attribute_id"]

@export var rows: Array[InnAttributeRow] = []
