class_name SupportPolicyTable
extends DataTable

const FILE := "policies.tres"
const KEY := ["policy_id"]

@export var rows: Array[SupportPolicyRow] = []


func check(table: TableAudit) -> void:
	_no_editing_in_combat(table)
	_owned_supports_are_eligible(table)
	_starting_support_is_owned(table)


func _no_editing_in_combat(table: TableAudit) -> void:
	for index: int in table.sound_rows(["edit_windows"]):
		var row: SupportPolicyRow = table.rows[index]
		var at := row.edit_windows.find(SupportPolicyRow.EditWindow.COMBAT)
		if at >= 0:
			var field := "edit_windows[%d]" % at
			table.error("out_of_range", index, field, "equipment cannot be edited in combat")


func _owned_supports_are_eligible(table: TableAudit) -> void:
	for index: int in table.sound_rows(["support_ids", "starting_owned_support_ids"]):
		var row: SupportPolicyRow = table.rows[index]
		for at: int in row.starting_owned_support_ids.size():
			var owned := row.starting_owned_support_ids[at]
			if owned not in row.support_ids:
				var field := "starting_owned_support_ids[%d]" % at
				table.error("out_of_range", index, field, '"%s" is not among support_ids' % owned)


func _starting_support_is_owned(table: TableAudit) -> void:
	for index: int in table.sound_rows(["starting_owned_support_ids", "starting_support_id"]):
		var row: SupportPolicyRow = table.rows[index]
		var starting := row.starting_support_id
		if starting and starting not in row.starting_owned_support_ids:
			var message := '"%s" is not among starting_owned_support_ids' % starting
			table.error("out_of_range", index, "starting_support_id", message)
