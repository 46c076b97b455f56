class_name InnPlacementRow
extends Resource
## Names a buff, and the target that an event puts it on or takes it from.

const REFERENCES := {"buff_id": "InnBuffTable"}
const REQUIRED := ["buff_id"]

@export var buff_id: String = ""
@export var target: String = "inn"
