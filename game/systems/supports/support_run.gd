class_name SupportRun
extends RefCounted
## Holds the state of one run, and applies the commands that change it.
##
## Each command checks everything before it changes anything, and adds what happened to `events`.

const LOADOUT_COMMANDS: Array[String] = ["EQUIP_SUPPORT", "GRANT", "CHANGE_REVISION"]
const COMBAT_COMMANDS: Array[String] = ["ACT", "END_ACTIVATION", "STEP_AI", "DELAY", "ABANDON"]

var journal: SupportJournal

var _content: SupportContent
var _revisions: SupportRevisions
var _actor_id: String
var _preparing := false
var _encounters: Array[SupportEncounter] = []
# This is null in a mode without a policy.
var _loadout: SupportLoadout


func _init(revisions: SupportRevisions) -> void:
	_revisions = revisions


func open(mode_id: String, actor_id: String, revision: int) -> Refusal:
	_content = _revisions.pinned(revision)
	if _content == null:
		return SupportRevisions.not_loaded(revision)
	if mode_id not in _content.modes:
		return Refusal.new("unknown_id", 'there is no mode "%s"' % mode_id)
	journal = SupportJournal.new(mode_id, actor_id, revision)
	journal.pin(_content)
	_actor_id = actor_id
	var policy := _content.policy_of(mode_id)
	if policy:
		_loadout = SupportLoadout.new(_content, policy)
		_loadout.enrol(actor_id)
	return null


## Only the pinned revision is needed: finished encounters are records, and are never played again.
func restore(plain: Dictionary) -> Refusal:
	var saved := SupportJournal.from_plain(plain["journal"])
	var refusal := _revisions.check(plain["revision"], saved)
	if refusal == null:
		refusal = open(saved.mode_id, plain["actorId"], plain["revision"])
	if refusal:
		return refusal
	journal = saved
	_preparing = plain["preparing"]
	for record: Dictionary in plain["encounters"]:
		_encounters.append(SupportEncounter.new(record["participants"], record["revision"]))
		refusal = _encounters.back().restore(record)
		if refusal:
			return refusal
	if _loadout and "loadout" in plain:
		_loadout.restore(plain["loadout"])
		if not _loadout.fits(_content, _loadout.policy):
			return Refusal.new("incompatible", "the loadout does not fit the tables")
	if _active_encounter():
		refusal = _active_encounter().roster.check_ids(_content)
	if refusal == null and to_plain() != plain:
		return Refusal.new("bad_snapshot", "no run on these tables can be in this state")
	# A save from before the tables asked for this is pinned from now on.
	journal.pin(_content)
	return refusal


func to_plain() -> Dictionary:
	return state().merged({"journal": journal.to_plain()})


func trim_journal() -> void:
	journal = SupportJournal.new(journal.mode_id, _actor_id, _content.revision, state())
	journal.pin(_content)


## Dispatches the commands of a journal's entries, each of which must give the same events.
func play(entries: Array) -> Refusal:
	for at: int in entries.size():
		var entry: Dictionary = entries[at]
		var recorded := SupportJournal.receipt(journal.version() + 1, entry["events"])
		var refusal := dispatch(entry["command"])
		if refusal:
			return refusal
		if journal.first_receipt(entry["command"]["commandId"]) != recorded:
			var reason := "journal.entries[%d] now plays out differently" % at
			return Refusal.new("bad_journal", reason)
	return null


## Returns all of the run but its journal.
func state() -> Dictionary:
	var encounters := []
	for encounter: SupportEncounter in _encounters:
		encounters.append(encounter.to_plain())
	var plain := {
		"version": journal.version(),
		"revision": _content.revision,
		"actorId": _actor_id,
		"preparing": _preparing,
		"encounters": encounters,
	}
	if _loadout:
		plain["loadout"] = _loadout.to_plain()
	return plain


## Unless it is refused, the journal has its receipt afterwards.
## A repeat is answered before the version is looked at, since a retry is always stale.
func dispatch(command: Dictionary) -> Refusal:
	var first := journal.command_with(command["commandId"])
	if first == command:
		return null
	if first:
		return Refusal.new("command_conflict", "another command had this commandId")
	if command["expectedVersion"] != journal.version():
		return Refusal.new("stale", "the run is at version %d" % journal.version())
	var events: Array[Dictionary] = []
	var is_combat: bool = command["type"] in COMBAT_COMMANDS
	var refusal := _fight(command, events) if is_combat else _prepare(command, events)
	if refusal == null:
		journal.append(command, events)
	return refusal


func _prepare(command: Dictionary, events: Array[Dictionary]) -> Refusal:
	var refusal := _check_may_prepare(command)
	if refusal:
		return refusal
	match command["type"]:
		"EQUIP_SUPPORT":
			refusal = _equip(command["supportId"], command["routineId"], events)
		"GRANT":
			refusal = _grant(command["supportId"], events)
		"SWITCH_ACTOR":
			_switch_actor(command["actorId"], events)
		"SET_PREPARATION":
			_preparing = command["open"]
			events.append({"type": "preparation_set", "open": _preparing})
		"CHANGE_REVISION":
			refusal = _change_revision(command["revision"], events)
		"START_ENCOUNTER":
			refusal = _start_encounter(command["participants"], events)
	return refusal


func _check_may_prepare(command: Dictionary) -> Refusal:
	if command["type"] in LOADOUT_COMMANDS and _loadout == null:
		return Refusal.new("no_policy", 'the mode "%s" has no supports' % journal.mode_id)
	if command["type"] == "EQUIP_SUPPORT" and command["actorId"] != _actor_id:
		return Refusal.new("wrong_actor", 'only "%s" may be edited' % _actor_id)
	if _active_encounter():
		return Refusal.new("in_combat", "an encounter is under way")
	return null


func _fight(command: Dictionary, events: Array[Dictionary]) -> Refusal:
	var encounter := _active_encounter()
	if encounter == null:
		return Refusal.new("no_encounter", "no encounter is under way")
	match command["type"]:
		"ACT":
			return encounter.act(command["actionId"], command.get("targetId", ""), _content, events)
		"END_ACTIVATION":
			return encounter.end_activation(events)
		"STEP_AI":
			return encounter.step_ai(_content, events)
		"DELAY":
			return encounter.delay(command["id"], command["turns"], events)
	encounter.abandon(events)
	return null


func _equip(support_id: Variant, routine_id: Variant, events: Array[Dictionary]) -> Refusal:
	if not _loadout.is_editable(_preparing):
		return Refusal.new("window_closed", "equipment needs an open preparation")
	var selection := {"actorId": _actor_id, "supportId": support_id, "routineId": routine_id}
	events.append({"type": "equipped"}.merged(selection))
	return _loadout.equip(_actor_id, support_id, routine_id)


func _grant(support_id: String, events: Array[Dictionary]) -> Refusal:
	var holder_id := _loadout.holder(_actor_id)
	events.append({"type": "granted", "holderId": holder_id, "supportId": support_id})
	return _loadout.grant(_actor_id, support_id)


func _switch_actor(actor_id: String, events: Array[Dictionary]) -> void:
	_actor_id = actor_id
	if _loadout:
		_loadout.enrol(actor_id)
	events.append({"type": "actor_switched", "actorId": actor_id})


func _change_revision(revision: int, events: Array[Dictionary]) -> Refusal:
	var refusal := _revisions.check(revision, journal)
	if refusal:
		return refusal
	var target := _revisions.pinned(revision)
	refusal = _loadout.rebind(target, target.policy_of(journal.mode_id))
	if refusal == null:
		journal.pin(target)
		_content = target
		events.append({"type": "revision_changed", "revision": revision})
	return refusal


func _start_encounter(listed: Array, events: Array[Dictionary]) -> Refusal:
	var equipped: SupportLoadout.Equipment = _loadout.equipment.get(_actor_id) if _loadout else null
	var encounter := SupportEncounter.new(listed, _content.revision)
	var refusal := encounter.gather(_actor_id, equipped, _content)
	if refusal == null:
		_encounters.append(encounter)
		encounter.begin(_content, events)
	return refusal


func _active_encounter() -> SupportEncounter:
	return _encounters.back() if _encounters and _encounters.back().outcome.is_empty() else null
