class_name InnZoneTable
extends DataTable

const FILE := "zones.tres"
const KEY := ["zone_id"]

@export var rows: Array[InnZoneRow] = []
