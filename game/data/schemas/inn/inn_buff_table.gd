class_name InnBuffTable
extends DataTable

const FILE := "buffs.tres"
const KEY := ["buff_id"]
## A value may be this many thousandths off, because it is a float.
const ROUNDING_SLACK := 0.0001

@export var rows: Array[InnBuffRow] = []


func check(table: TableAudit) -> void:
	InnChecks.tags_are_marked(table)
	_modifiers_are_exact(table)
	_only_infinite_buffs_wait_for_repair(table)
	_durations_are_complete(table)
	_conditions_make_sense(table)
	_groups_have_one_rule(table)


func _modifiers_are_exact(table: TableAudit) -> void:
	var attributes := table.other("InnAttributeTable")
	var whole_ids: Array[String] = []
	for index: int in attributes.sound_rows(["attribute_id", "fractional"]):
		if not attributes.rows[index].fractional:
			whole_ids.append(attributes.rows[index].attribute_id)
	for index: int in table.sound_rows(["modifiers"]):
		var modifiers := (table.rows[index] as InnBuffRow).modifiers
		for at: int in modifiers.size():
			var fault := _modifier_fault(modifiers[at], modifiers[at].attribute_id in whole_ids)
			if fault:
				var field := "value" if modifiers[at].value else "amount"
				table.error("out_of_range", index, "modifiers[%d].%s" % [at, field], fault)


func _modifier_fault(modifier: InnModifierRow, is_whole: bool) -> String:
	var thousandths := modifier.value_in_thousandths()
	if modifier.value and modifier.amount:
		return "give either value or amount, not both"
	if absf(modifier.value * InnModifierRow.MUL_SCALE - thousandths) > ROUNDING_SLACK:
		return "must have at most three decimals, not %s" % modifier.value
	if modifier.operation == InnModifierRow.Operation.MUL:
		var figure: Variant = modifier.get(&"value" if modifier.value else &"amount")
		return "a Mul must be at least 0, not %s" % figure if figure < 0 else ""
	if is_whole and thousandths % InnModifierRow.MUL_SCALE:
		var message := 'must be whole, unless the attribute "%s" is made fractional'
		return message % modifier.attribute_id
	return ""


func _only_infinite_buffs_wait_for_repair(table: TableAudit) -> void:
	for index: int in table.sound_rows(["duration_type", "repair_only"]):
		var row: InnBuffRow = table.rows[index]
		if row.repair_only and row.duration_type != InnBuffRow.DurationType.INFINITE:
			var message := "only an Infinite buff can wait for a repair"
			table.error("out_of_range", index, "repair_only", message)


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
	for index: int in table.sound_rows(["condition", "clauses", "target_type"]):
		var row: InnBuffRow = table.rows[index]
		if row.condition == null:
			if row.clauses:
				var message := "clauses need a condition that combines them"
				table.error("out_of_range", index, "clauses", message)
			continue
		var earlier: Array[String] = []
		for clause: InnConditionRow in row.clauses:
			var path := "clauses[%d]" % earlier.size()
			_check_condition(table, index, path, clause, earlier)
			if clause.clause_id.is_empty() or clause.clause_id in earlier:
				var message := "must be filled in, and differ from the others"
				table.error("out_of_range", index, path + ".clause_id", message)
			earlier.append(clause.clause_id)
		if _check_condition(table, index, "condition", row.condition, earlier):
			var field := "condition.target"
			InnChecks.check_target(table, index, field, row.target_type, row.condition.target)


## Returns whether it is right. Naming only `earlier` clauses rules out a circle.
func _check_condition(
	table: TableAudit, index: int, path: String, condition: InnConditionRow, earlier: Array[String]
) -> bool:
	var is_above := condition.comparison == InnConditionRow.Comparison.ABOVE
	var used := "mount_above" if is_above else "mount_below"
	var unused := "mount_below" if is_above else "mount_above"
	var threshold: int = condition.get(used)
	var kinds := [condition.value_id, condition.on_duty, condition.all_of, condition.any_of]
	var named := condition.all_of + condition.any_of
	var unknown := named.filter(func(id: String) -> bool: return id not in earlier)
	if kinds.filter(func(kind: Variant) -> bool: return not kind.is_empty()).size() != 1:
		var message := "needs exactly one of value_id, on_duty, all_of and any_of"
		table.error("out_of_range", index, path, message)
	elif condition.get(unused):
		var message := "this comparison reads %s instead" % used
		table.error("out_of_range", index, path + "." + unused, message)
	elif condition.unmount_at > threshold if is_above else condition.unmount_at < threshold:
		var details := ["most" if is_above else "least", used, threshold, condition.unmount_at]
		var message := "must be at %s %s, %d, not %d" % details
		table.error("out_of_range", index, path + ".unmount_at", message)
	elif unknown:
		table.error("dangling_ref", index, path, 'no clause before it is called "%s"' % unknown[0])
	else:
		return true
	return false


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
