class_name InnConditions
extends RefCounted
## Answers whether a Conditional buff should be mounted.

## In this order, "and" is the least of some answers, "or" the greatest, and "not" the opposite.
## A value between its two thresholds is undecided, so the buff stays as it is.
enum Answer { NO = -1, UNDECIDED = 0, YES = 1 }


static func answer(
	condition: InnConditionRow,
	clauses: Array[InnConditionRow],
	values: Dictionary[String, int],
	on_duty: Array[String]
) -> Answer:
	var answers := {}
	for each: InnConditionRow in clauses + [condition]:
		var found: int
		if each.value_id:
			found = _compare(each, values[each.value_id])
		elif each.on_duty:
			found = Answer.YES if each.on_duty in on_duty else Answer.NO
		elif each.all_of:
			found = each.all_of.map(func(id: String) -> int: return answers[id]).min()
		else:
			found = each.any_of.map(func(id: String) -> int: return answers[id]).max()
		answers[each.clause_id] = -found if each.negated else found
	return answers[condition.clause_id]


static func _compare(band: InnConditionRow, value: int) -> Answer:
	var mounts := value < band.mount_below
	var unmounts := value >= band.unmount_at
	if band.comparison == InnConditionRow.Comparison.ABOVE:
		mounts = value > band.mount_above
		unmounts = value <= band.unmount_at
	if mounts:
		return Answer.YES
	return Answer.NO if unmounts else Answer.UNDECIDED
