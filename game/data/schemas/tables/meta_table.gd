class_name MetaTable
extends DataTable

const FILE := "meta.tres"
const KEY := ["meta_id"]

@export var rows: Array[MetaRow] = []
