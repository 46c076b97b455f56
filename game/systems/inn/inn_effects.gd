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
			if buff.has_tags() and tag not in tags:
				tags.append(tag)
	tags.sort()
	return tags


static func reaches_the_inn(row: InnBuffRow, attribute: InnAttributeRow) -> bool:
	var is_own := row.target_type == InnBuffRow.TargetType.INN
	return is_own or row.projects_modifiers or not attribute.per_target


## Returns how many of the units that the attribute is computed in make 1.
static func scale_of(attribute: InnAttributeRow) -> int:
	return InnModifierRow.MUL_SCALE if attribute.fractional else 1


## Adds every Add to the base, and then multiplies by each Mul in turn, in the attribute's units.
## Each step truncates toward zero.
static func modified(attribute: InnAttributeRow, buffs: Array[InnBuff]) -> int:
	var scale := scale_of(attribute)
	var total := attribute.base * scale
	var factors: Array[int] = []
	for buff: InnBuff in buffs:
		for modifier: InnModifierRow in buff.row.modifiers:
			if (
				modifier.attribute_id != attribute.attribute_id
				or not buff.modifies(attribute.attribute_id)
			):
				continue
			var thousandths := modifier.value_in_thousandths()
			if modifier.operation == InnModifierRow.Operation.ADD:
				@warning_ignore("integer_division")
				total += modifier.amount * scale + thousandths * scale / InnModifierRow.MUL_SCALE
			else:
				factors.append(modifier.amount if modifier.amount else thousandths)
	for factor: int in factors:
		@warning_ignore("integer_division")
		total = total * factor / InnModifierRow.MUL_SCALE
	return total
