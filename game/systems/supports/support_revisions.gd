class_name SupportRevisions
extends RefCounted
## Keeps each revision that ConfigDB has loaded.
##
## A number stands for the content that first came with it. Other content under it is refused.

var _config: ConfigDatabase
var _loads_seen := 0
var _retained: Dictionary[int, SupportContent] = {}
var _latest := 0


func _init(config: ConfigDatabase) -> void:
	_config = config


static func not_loaded(revision: int) -> Refusal:
	return Refusal.new("unknown_id", "revision %d has not been loaded" % revision)


## Returns the number of the last load that was not refused.
func latest() -> int:
	_read_new_loads()
	return _latest


## Returns that revision, or null if it has not been loaded.
func pinned(revision: int) -> SupportContent:
	_read_new_loads()
	return _retained.get(revision)


func _read_new_loads() -> void:
	# This read dies of `not_loaded` unless ConfigDB holds this catalog.
	if _config.single(SupportRevisionTable) == null:
		return
	for rows: Dictionary in _config.history(_loads_seen):
		_loads_seen += 1
		var loaded := SupportContent.new(rows)
		if loaded.equals(_retained.get_or_add(loaded.revision, loaded)):
			_latest = loaded.revision
		else:
			var message := "revision %d is known with other content: give this a new number"
			_config.diagnose("revision_conflict", message % loaded.revision)
