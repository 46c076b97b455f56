class_name SupportEncounter
extends RefCounted
## Runs one fight, from its line-up to its outcome. Once it has an outcome it never changes again.

var roster: SupportRoster
## This is empty while the fight is on.
var outcome := {}

var _revision: int
var _composition := {}
var _turns: SupportTurnOrder


func _init(listed: Array, revision: int) -> void:
	roster = SupportRoster.new(listed)
	_revision = revision


## Adds the owner's support after the listed participants, unless `equipped` is null.
func gather(
	owner_id: String, equipped: SupportLoadout.Equipment, content: SupportContent
) -> Refusal:
	var refusal := roster.check_ids(content)
	if refusal == null and equipped:
		refusal = roster.add_support(owner_id, equipped, content)
		var support_id: String = SupportRoster.SUPPORT_PREFIX + owner_id
		var captured := {"actorId": owner_id, "participantId": support_id, "revision": _revision}
		_composition = captured.merged(equipped.to_plain())
	return refusal if refusal else roster.check_line_up()


func restore(plain: Dictionary) -> Refusal:
	_composition = plain.get("supportComposition", {})
	outcome = plain.get("outcome", {})
	_turns = SupportTurnOrder.new(roster)
	_turns.restore(plain["activation"])
	return roster.check_line_up()


func to_plain() -> Dictionary:
	var participants := []
	for member: SupportParticipant in roster.members:
		participants.append(member.to_plain())
	var plain := {
		"revision": _revision, "participants": participants, "activation": _turns.to_plain()
	}
	if _composition:
		plain["supportComposition"] = _composition.duplicate()
	if outcome:
		plain["outcome"] = outcome.duplicate(true)
	return plain


func begin(content: SupportContent, events: Array[Dictionary]) -> void:
	var ids: Array[String] = []
	for member: SupportParticipant in roster.members:
		member.hp = content.entities[member.entity_id].max_hp
		ids.append(member.id)
	events.append({"type": "encounter_started", "participantIds": ids})
	_turns = SupportTurnOrder.new(roster)
	_turns.begin(events)


## With an empty target, the player acts on itself. Its activation goes on.
func act(
	action_id: String, target_id: String, content: SupportContent, events: Array[Dictionary]
) -> Refusal:
	if action_id not in content.actions:
		return Refusal.new("unknown_id", 'there is no action "%s"' % action_id)
	if target_id and roster.find(target_id) == null:
		return _takes_no_part(target_id)
	var refusal := _check_turn(false)
	if refusal:
		return refusal
	var target := roster.find(target_id) if target_id else _turns.active
	var action := SupportAction.new(_turns.active, content.actions[action_id], target)
	if not action.is_legal(content):
		var reason := '"%s" cannot use "%s" on "%s"' % [action.actor.id, action_id, target.id]
		return Refusal.new("illegal_action", reason)
	_perform(action, events)
	return null


func end_activation(events: Array[Dictionary]) -> Refusal:
	var refusal := _check_turn(false)
	if refusal == null:
		_turns.complete(events)
	return refusal


## An AI's activation is one action.
func step_ai(content: SupportContent, events: Array[Dictionary]) -> Refusal:
	var refusal := _check_turn(true)
	if refusal:
		return refusal
	var action := SupportAction.choose(_turns.active, roster, content)
	if action == null:
		var reason := 'no gambit of "%s" is legal' % _turns.active.id
		return Refusal.new("no_legal_action", reason)
	_perform(action, events)
	if outcome.is_empty():
		_turns.complete(events)
	return null


func delay(participant_id: String, turns: int, events: Array[Dictionary]) -> Refusal:
	var participant := roster.find(participant_id)
	if participant == null:
		return _takes_no_part(participant_id)
	if not participant.is_alive():
		return Refusal.new("illegal_action", '"%s" is defeated' % participant_id)
	if turns < 1 or turns > SupportRow.MAX_INTERVAL:
		var reason := "a delay must be in 1..%d" % SupportRow.MAX_INTERVAL
		return Refusal.new("illegal_action", reason)
	_turns.delay(participant, turns)
	events.append({"type": "delayed", "id": participant_id, "turns": turns})
	return null


func abandon(events: Array[Dictionary]) -> void:
	_end({"result": "abandoned", "winnerIds": []}, events)


func _takes_no_part(id: String) -> Refusal:
	return Refusal.new("unknown_id", '"%s" takes no part' % id)


func _check_turn(is_ai: bool) -> Refusal:
	if _turns.active and _turns.active.is_ai == is_ai:
		return null
	var reason := "it is not %s's turn" % ("an AI" if is_ai else "a player")
	return Refusal.new("illegal_action", reason)


func _perform(action: SupportAction, events: Array[Dictionary]) -> void:
	action.execute(events)
	var standing := SupportRoster.counted_sides(roster.living())
	if standing.size() == 1:
		var side: String = standing.keys()[0]
		_end({"result": "won", "side": side, "winnerIds": standing[side]}, events)


func _end(reached: Dictionary, events: Array[Dictionary]) -> void:
	outcome = reached
	_turns.active = null
	events.append({"type": "encounter_ended"}.merged(outcome))
