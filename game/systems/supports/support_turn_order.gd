class_name SupportTurnOrder
extends RefCounted
## Decides whose turn it is, from the roster's order, cadences and delays.

## This is null once the encounter is over, or if nobody can ever act again.
var active: SupportParticipant

var _roster: SupportRoster
var _delays: Dictionary[String, int] = {}
# Only those with a cadence and their anchors are counted.
var _completed: Dictionary[String, int] = {}
var _acknowledged: Dictionary[String, int] = {}


func _init(roster: SupportRoster) -> void:
	_roster = roster
	for member: SupportParticipant in roster.members:
		if member.cadence:
			_completed[member.id] = 0
			_completed[member.cadence.anchor_actor_id] = 0
			_acknowledged[member.id] = 0


func restore(plain: Dictionary) -> void:
	active = _roster.find(plain.get("activeId", ""))
	for id: String in plain.get("delays", {}):
		_add_delay(id, plain["delays"][id])
	var counters: Dictionary = plain.get("cadence", {})
	_completed.merge(counters.get("completed", {}), true)
	_acknowledged.merge(counters.get("acknowledged", {}), true)


func to_plain() -> Dictionary:
	var plain := {}
	if active:
		plain["activeId"] = active.id
	if _delays:
		plain["delays"] = _delays
	if _completed:
		plain["cadence"] = {"completed": _completed, "acknowledged": _acknowledged}
	return plain.duplicate(true)


func begin(events: Array[Dictionary]) -> void:
	_advance(_roster.members, events)


## Ends the active participant's activation, and starts the next.
func complete(events: Array[Dictionary]) -> void:
	if active.id in _completed:
		_completed[active.id] += 1
	if active.cadence:
		# All that the anchor has done so far is used up, so a late turn banks nothing.
		_acknowledged[active.id] = _completed[active.cadence.anchor_actor_id]
	events.append({"type": "activation_completed", "id": active.id})
	var after := _roster.members.find(active) + 1
	_advance(_roster.members.slice(after) + _roster.members.slice(0, after), events)


func delay(participant: SupportParticipant, turns: int) -> void:
	_add_delay(participant.id, turns)


## A forfeited turn completes no activation, so it makes nobody else eligible.
func _advance(queue: Array[SupportParticipant], events: Array[Dictionary]) -> void:
	var eligible: Array[SupportParticipant] = queue.filter(_is_eligible)
	if eligible.is_empty():
		active = null
		return
	# The turn goes all the way round until the least delayed is free, and then on to that one.
	var waits := eligible.map(func(each: SupportParticipant) -> int: return _delays.get(each.id, 0))
	var laps: int = waits.min()
	var place := waits.find(laps)
	for at: int in eligible.size():
		var turns := laps + 1 if at < place else laps
		if turns > 0:
			_add_delay(eligible[at].id, -turns)
			events.append({"type": "turns_forfeited", "id": eligible[at].id, "turns": turns})
	active = eligible[place]
	events.append({"type": "activation_started", "id": active.id})


func _is_eligible(participant: SupportParticipant) -> bool:
	if participant.cadence == null:
		return participant.is_alive()
	var anchor := _roster.find(participant.cadence.anchor_actor_id)
	var progress := _completed[anchor.id] - _acknowledged[participant.id]
	return participant.is_alive() and anchor.is_alive() and progress >= participant.cadence.every


func _add_delay(id: String, turns: int) -> void:
	_delays[id] = _delays.get(id, 0) + turns
	if _delays[id] <= 0:
		_delays.erase(id)
