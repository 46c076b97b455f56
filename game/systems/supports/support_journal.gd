class_name SupportJournal
extends RefCounted
## Records how a run began, and every command that it has accepted.
## Their number is the run's version.

var mode_id: String

var _opening: Dictionary
var _entries: Array[Dictionary] = []
var _versions: Dictionary[String, int] = {}


func _init(mode: String, actor_id: String, revision: int) -> void:
	mode_id = mode
	_opening = {"modeId": mode, "actorId": actor_id, "revision": revision}


static func from_plain(plain: Dictionary) -> SupportJournal:
	var journal := SupportJournal.new(plain["modeId"], plain["actorId"], plain["revision"])
	for entry: Dictionary in plain["entries"]:
		journal.append(entry["command"], entry["events"])
	return journal


static func receipt(at_version: int, events: Array) -> Dictionary:
	return Results.accepted({"version": at_version, "events": events.duplicate(true)})


func to_plain() -> Dictionary:
	return _opening.merged({"entries": _entries.duplicate(true)})


func version() -> int:
	return _entries.size()


func append(command: Dictionary, events: Array) -> void:
	_entries.append({"command": command, "events": events})
	_versions[command["commandId"]] = version()


## The result is empty if the id is new.
func command_with(command_id: String) -> Dictionary:
	return _entries[_versions[command_id] - 1]["command"] if command_id in _versions else {}


func first_receipt(command_id: String) -> Dictionary:
	return receipt(_versions[command_id], _entries[_versions[command_id] - 1]["events"])
