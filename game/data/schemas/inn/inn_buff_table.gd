class_name InnBuffTable
extends DataTable

const FILE := "buffs.tres"
const KEY := ["buff_id"]

@export var rows: Array[InnBuffRow] = []


func check(table: TableAudit) -> void:
	InnChecks.tags_are_marked(table)
	_muls_keep_the_sign(table)
	_durations_are_complete(table)
	_conditions_make_sense(table)
	_groups_have_one_rule(table)


func _muls_keep_the_sign(table: TableAudit) -> void:
	for index: int in table.sound_rows(["modifiers"]):
		var modifiers := (table.rows[index] as InnBuffRow).modifiers
		for at: int in modifiers.size():
			if modifiers[at].operation == InnModifierRow.Operation.MUL and modifiers[at].amount < 0:
				var message := "a Mul must be at least 0, not %d" % modifiers[at].amount
				table.error("out_of_range", index, "modifiers[%d].amount" % at, message)


func _durations_are_complete(table: TableAudit) -> void:
	for index: int in table.sound_rows(["duration_type", "condition"]):
		var row: InnBuffRow = table.rows[index]
		if (row.duration_type == InnBuffRow.DurationType.CONDITIONAL) != (row.condition != null):
			var message := "a Conditional buff needs a condition, and no other buff may have one"
			table.error("out_of_range", index, "condition", message)
	for index: int in table.sound_rows(["duration_type", "duration_minutes", "condition"]):
		var row: InnBuffRow = table.rows[index]
		if row.duration_type == InnBuffRow.DurationType.TIME and row.duration_minutes < 1:
			var message := "a Time buff must last at least 1 minute, not %d" % row.duration_minutes
			table.error("out_of_range", index, "duration_minutes", message)


func _conditions_make_sense(table: TableAudit) -> void:
	for index: int in table.sound_rows(["condition", "target_type"]):
		var row: InnBuffRow = table.rows[index]
		var condition := row.condition
		if condition == null:
			continue
		if condition.value_id.is_empty() == condition.on_duty.is_empty():
			var message := "needs exactly one of value_id and on_duty"
			table.error("out_of_range", index, "condition", message)
		elif condition.unmount_at < condition.mount_below:
			var thresholds := [condition.mount_below, condition.unmount_at]
			var message := "must be at least mount_below, %d, not %d" % thresholds
			table.error("out_of_range", index, "condition.unmount_at", message)
		else:
			var field := "condition.target"
			InnChecks.check_target(table, index, field, row.target_type, condition.target)


func _groups_have_one_rule(table: TableAudit) -> void:
	var rules: Dictionary[String, InnBuffRow.ConflictRule] = {}
	for index: int in table.sound_rows(["conflict_group", "conflict_rule"]):
		var row: InnBuffRow = table.rows[index]
		var group := row.conflict_group
		if group.is_empty():
			if row.conflict_rule == InnBuffRow.ConflictRule.OVERRIDE:
				table.error("out_of_range", index, "conflict_group", "Override needs a group")
		elif rules.get_or_add(group, row.conflict_rule) != row.conflict_rule:
			var message := 'an earlier buff of the group "%s" has the other rule' % group
			table.error("out_of_range", index, "conflict_rule", message)
