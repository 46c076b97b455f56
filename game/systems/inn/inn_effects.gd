class_name InnEffects
extends RefCounted
## Combines the effects of several buffs. Each function takes them in mount order.


## Returns all but the winner of each Override group.
## The highest priority wins, and then the newest.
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


## Adds every Add to the base, and then multiplies by each Mul in turn, truncating toward zero each
## time.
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
