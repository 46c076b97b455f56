class_name SupportActionTable
extends DataTable

const FILE := "actions.tres"
const KEY := ["action_id"]

@export var rows: Array[SupportActionRow] = []


## Nobody falls by their own action, so an encounter never ends in a draw.
func check(table: TableAudit) -> void:
	for index: int in table.sound_rows(["effect", "target"]):
		var row: SupportActionRow = table.rows[index]
		var is_hostile := row.target == SupportActionRow.Target.HOSTILE
		if row.effect == SupportActionRow.Effect.DAMAGE and not is_hostile:
			table.error("out_of_range", index, "target", "damage needs a hostile target")
