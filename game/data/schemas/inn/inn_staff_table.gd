class_name InnStaffTable
extends DataTable

const FILE := "staff.tres"
const KEY := ["staff_id"]

@export var rows: Array[InnStaffRow] = []
