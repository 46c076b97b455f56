class_name InnEffects
extends RefCounted
## What several buffs come to together. Each function takes them in mount order.


## All but the winner of each Override group: the highest priority, and of those the newest.
static func overridden(buffs: Array[InnBuff]) -> Array[InnBuff]:
	var winners: Dictionary[String, InnBuff] = {}
	var losers: Array[InnBuff] = []
	for buff: InnBuff in buffs:
		if buff.row.conflict_rule != InnBuffRow.ConflictRule.OVERRIDE:
			continue
		var group := buff.row.conflict_group
		if group not in winners:
			winners[group] = buff
		elif buff.row.priority >= winners[group].row.priority:
			losers.append(winners[group])
			winners[group] = buff
		else:
			losers.append(buff)
	return losers


static func tags_of(buffs: Array[InnBuff]) -> Array[String]:
	var tags: Array[String] = []
	for buff: InnBuff in buffs:
		for tag: String in buff.row.tags:
			if tag not in tags:
				tags.append(tag)
	tags.sort()
	return tags


## The base plus every Add, then times each Mul in turn, truncated toward zero each time.
static func modified(attribute: InnAttributeRow, buffs: Array[InnBuff]) -> int:
	var total := attribute.base
	var factors: Array[int] = []
	for buff: InnBuff in buffs:
		for modifier: InnModifierRow in buff.row.modifiers:
			if modifier.attribute_id != attribute.attribute_id:
				continue
			if modifier.operation == InnModifierRow.Operation.ADD:
				total += modifier.amount
			else:
				factors.append(modifier.amount)
	for factor: int in factors:
		@warning_ignore("integer_division")
		total = total * factor / InnModifierRow.MUL_SCALE
	return total
