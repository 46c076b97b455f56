class_name SupportRoster
extends RefCounted
## Lists who takes part in an encounter, in turn order, and checks that the line-up is valid.

const SUPPORT_PREFIX := "$support::"

var members: Array[SupportParticipant] = []

var _by_id: Dictionary[String, SupportParticipant] = {}


func _init(listed: Array) -> void:
	for plain: Dictionary in listed:
		_add(SupportParticipant.from_plain(plain))


## Returns the participant, or null if nobody has that id.
func find(id: String) -> SupportParticipant:
	return _by_id.get(id)


func add_support(
	owner_id: String, equipped: SupportLoadout.Equipment, content: SupportContent
) -> Refusal:
	if owner_id not in _by_id:
		return Refusal.new("bad_roster", '"%s" has a support, and must take part' % owner_id)
	var row := content.supports[equipped.support_id]
	var support := SupportParticipant.new()
	support.id = SUPPORT_PREFIX + owner_id
	support.entity_id = row.entity_definition_id
	support.side = _by_id[owner_id].side
	support.is_ai = true
	support.decision_ids = content.routines[equipped.routine_id].gambit_ids
	support.cadence = SupportParticipant.Cadence.new(owner_id, row.owner_activation_interval)
	support.counts_for_outcome = row.counts_for_outcome == SupportRow.CountsForOutcome.YES
	_add(support)
	return null


func check_ids(content: SupportContent) -> Refusal:
	for member: SupportParticipant in members:
		if member.entity_id not in content.entities:
			return Refusal.new("unknown_id", 'there is no entity "%s"' % member.entity_id)
		for gambit_id: String in member.decision_ids:
			if gambit_id not in content.gambits:
				return Refusal.new("unknown_id", 'there is no gambit "%s"' % gambit_id)
	return null


func check_line_up() -> Refusal:
	if _by_id.size() != members.size():
		return Refusal.new("bad_roster", "two participants have one id")
	if counted_sides(members).size() <= 1:
		return Refusal.new("bad_roster", "two sides at least must count for the outcome")
	for member: SupportParticipant in members:
		if member.cadence == null:
			continue
		var anchor := find(member.cadence.anchor_actor_id)
		# An anchor without a cadence rules out chains and self-links alike.
		if anchor == null or anchor.cadence:
			var reason := '"%s" needs an anchor that takes part and has no cadence' % member.id
			return Refusal.new("bad_cadence", reason)
		if member.cadence.every < 1 or member.cadence.every > SupportRow.MAX_INTERVAL:
			var reason := '"%s" needs an interval in 1..%d' % [member.id, SupportRow.MAX_INTERVAL]
			return Refusal.new("bad_cadence", reason)
	return null


## Returns, for each side, the ids of those among them who count for the outcome.
static func counted_sides(among: Array[SupportParticipant]) -> Dictionary[String, Array]:
	var sides: Dictionary[String, Array] = {}
	for member: SupportParticipant in among:
		if member.counts_for_outcome:
			sides.get_or_add(member.side, []).append(member.id)
	return sides


func living() -> Array[SupportParticipant]:
	return members.filter(func(member: SupportParticipant) -> bool: return member.is_alive())


func _add(member: SupportParticipant) -> void:
	members.append(member)
	_by_id[member.id] = member
