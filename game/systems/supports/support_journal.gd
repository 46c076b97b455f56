class_name SupportJournal
extends RefCounted
## Records how a run began, and every command that it has accepted.
## A trimmed one begins at a base state. The run's version is the base's plus the number of entries.

var mode_id: String

var _opening: Dictionary
var _first_version: int
var _entries: Array[Dictionary] = []
var _places: Dictionary[String, int] = {}
var _contents: Dictionary[int, String] = {}


func _init(mode: String, actor_id: String, revision: int, base: Dictionary = {}) -> void:
	mode_id = mode
	_opening = {"modeId": mode, "actorId": actor_id, "revision": revision}
	_first_version = base.get("version", 0)
	if base:
		_opening["base"] = base


static func from_plain(plain: Dictionary) -> SupportJournal:
	var base: Dictionary = plain.get("base", {})
	var journal := SupportJournal.new(plain["modeId"], plain["actorId"], plain["revision"], base)
	for pinned: Dictionary in plain.get("contents", []):
		journal._contents[pinned["revision"]] = pinned["sha256"]
	for entry: Dictionary in plain["entries"]:
		journal.append(entry["command"], entry["events"])
	return journal


static func receipt(at_version: int, events: Array) -> Dictionary:
	return Results.accepted({"version": at_version, "events": events.duplicate(true)})


func to_plain() -> Dictionary:
	var plain := _opening.merged({"entries": _entries}).duplicate(true)
	for number: int in _contents:
		plain.get_or_add("contents", []).append({"revision": number, "sha256": _contents[number]})
	return plain


func version() -> int:
	return _first_version + _entries.size()


func entries_from(first: int) -> Array[Dictionary]:
	return _entries.filter(
		func(entry: Dictionary) -> bool: return entry["command"]["expectedVersion"] >= first
	)


## Refuses a revision that had other content when the run was on it.
func check(content: SupportContent) -> Refusal:
	if content.revision in _contents and _contents[content.revision] != content.sha256():
		var reason := "revision %d has changed and kept its number" % content.revision
		return Refusal.new("content_changed", reason)
	return null


func pin(content: SupportContent) -> void:
	if content.pins_content:
		_contents[content.revision] = content.sha256()


func append(command: Dictionary, events: Array) -> void:
	_places[command["commandId"]] = _entries.size()
	_entries.append({"command": command, "events": events})


## The result is empty if the id is new.
func command_with(command_id: String) -> Dictionary:
	return _entries[_places[command_id]]["command"] if command_id in _places else {}


func first_receipt(command_id: String) -> Dictionary:
	var place := _places[command_id]
	return receipt(_first_version + place + 1, _entries[place]["events"])
