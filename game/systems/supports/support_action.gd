class_name SupportAction
extends RefCounted
## Holds one participant's action on another, decides whether it is legal, and executes it.

var actor: SupportParticipant
var row: SupportActionRow
var target: SupportParticipant


func _init(by: SupportParticipant, action: SupportActionRow, on: SupportParticipant) -> void:
	actor = by
	row = action
	target = on


## Picks the first legal gambit, by falling priority and then by id, on the target with the lowest
## id. Those who are spared come after all others.
## Returns null if none is legal.
static func choose(
	by: SupportParticipant, roster: SupportRoster, content: SupportContent
) -> SupportAction:
	var ids := by.decision_ids if by.decision_ids else content.entities[by.entity_id].gambit_ids
	var gambits := ids.map(func(id: String) -> SupportGambitRow: return content.gambits[id])
	gambits.sort_custom(_outranks)
	var targets := roster.members.duplicate()
	targets.sort_custom(_comes_first.bind(by, content))
	for gambit: SupportGambitRow in gambits:
		for candidate: SupportParticipant in targets:
			var action := SupportAction.new(by, content.actions[gambit.action_id], candidate)
			if action.is_legal(content):
				return action
	return null


func is_legal(content: SupportContent) -> bool:
	if row.action_id not in content.entities[actor.entity_id].ability_ids:
		return false
	if row.target == SupportActionRow.Target.SELF:
		return target == actor
	if not target.is_alive():
		return false
	if row.target == SupportActionRow.Target.HOSTILE:
		var is_immune := _targeting(actor, target, content) == SupportEntityRow.Targeting.IMMUNE
		return target.side != actor.side and not is_immune
	var may_be_self := row.target == SupportActionRow.Target.ALLY_OR_SELF
	return target.side == actor.side and (target != actor or may_be_self)


func execute(events: Array[Dictionary]) -> void:
	match row.effect:
		SupportActionRow.Effect.DAMAGE:
			var absorbed := mini(target.block, row.amount)
			target.block -= absorbed
			target.hp = maxi(0, target.hp - (row.amount - absorbed))
		SupportActionRow.Effect.BLOCK:
			target.block += row.amount
	var acted := {
		"type": "acted",
		"id": actor.id,
		"actionId": row.action_id,
		"targetId": target.id,
		"hp": target.hp,
		"block": target.block,
	}
	events.append(acted)
	if not target.is_alive():
		events.append({"type": "defeated", "id": target.id})


static func _outranks(one: SupportGambitRow, other: SupportGambitRow) -> bool:
	if one.priority != other.priority:
		return one.priority > other.priority
	return one.gambit_id < other.gambit_id


static func _comes_first(
	one: SupportParticipant,
	other: SupportParticipant,
	by: SupportParticipant,
	content: SupportContent
) -> bool:
	var difference := _targeting(by, one, content) - _targeting(by, other, content)
	return difference < 0 if difference else one.id < other.id


static func _targeting(
	by: SupportParticipant, on: SupportParticipant, content: SupportContent
) -> SupportEntityRow.Targeting:
	if on.side == by.side:
		return SupportEntityRow.Targeting.OPEN
	return content.entities[on.entity_id].targeting
