class_name InnChecks
extends RefCounted
## Holds the load checks that several of the inn's tables share.

const TAG_PREFIX := "#"


static func tags_are_marked(table: TableAudit) -> void:
	for index: int in table.sound_rows(["tags"]):
		var tags: Array[String] = table.rows[index].tags
		for at: int in tags.size():
			if not tags[at].begins_with(TAG_PREFIX):
				var message := '"%s" must begin with %s' % [tags[at], TAG_PREFIX]
				table.error("out_of_range", index, "tags[%d]" % at, message)


static func check_target(
	table: TableAudit, index: int, field: String, kind: InnBuffRow.TargetType, target: String
) -> void:
	if kind == InnBuffRow.TargetType.INN:
		if target != InnBuffRow.INN:
			var message := 'an inn buff goes on "%s", not on "%s"' % [InnBuffRow.INN, target]
			table.error("out_of_range", index, field, message)
		return
	var is_staff := kind == InnBuffRow.TargetType.STAFF
	var roster := table.other("InnStaffTable" if is_staff else "InnZoneTable")
	var key := "staff_id" if is_staff else "zone_id"
	var is_target := func(row: Resource) -> bool: return row.get(key) == target
	if roster.is_sound([key]) and not roster.rows.any(is_target):
		table.error("dangling_ref", index, field, '%s has no "%s"' % [roster.spec.name, target])
