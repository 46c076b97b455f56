class_name InnEventTable
extends DataTable

const FILE := "events.tres"
const KEY := ["event_id"]
const MAY_BE_EMPTY := true

@export var rows: Array[InnEventRow] = []


## An event must be able to place each buff that it names.
func check(table: TableAudit) -> void:
	var buff_table := table.other("InnBuffTable")
	var buffs: Dictionary[String, InnBuffRow] = {}
	var columns_read: Array[String] = ["buff_id", "target_type", "duration_type", "condition"]
	for index: int in buff_table.sound_rows(columns_read):
		var buff: InnBuffRow = buff_table.rows[index]
		buffs[buff.buff_id] = buff
	for column: String in ["unmounts", "mounts"]:
		for index: int in table.sound_rows([column]):
			var placements: Array[InnPlacementRow] = table.rows[index].get(column)
			for at: int in placements.size():
				var buff: InnBuffRow = buffs.get(placements[at].buff_id)
				if buff:
					_check_placement(
						table, index, "%s[%d]" % [column, at], buff, placements[at].target
					)


func _check_placement(
	table: TableAudit, index: int, path: String, buff: InnBuffRow, target: String
) -> void:
	if buff.duration_type == InnBuffRow.DurationType.CONDITIONAL:
		var message := '"%s" is Conditional, so no event can mount or unmount it' % buff.buff_id
		table.error("out_of_range", index, path + ".buff_id", message)
	else:
		InnChecks.check_target(table, index, path + ".target", buff.target_type, target)
