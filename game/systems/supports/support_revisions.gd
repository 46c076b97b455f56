class_name SupportRevisions
extends RefCounted
## Keeps each revision that ConfigDB has loaded, and finds the old ones that a game ships.
##
## A number stands for the content that first came with it. Other content under it is refused.

## In a root, this folder has one folder of tables for each old revision.
const ARCHIVE := "revisions"

var _config: ConfigDatabase
var _loads_seen := 0
var _retained: Dictionary[int, SupportContent] = {}
var _latest := 0


func _init(config: ConfigDatabase) -> void:
	_config = config


static func not_loaded(revision: int) -> Refusal:
	var reason := "revision %d has not been loaded, and %s/%d does not hold it"
	return Refusal.new("unknown_id", reason % [revision, ARCHIVE, revision])


## Returns the number of the last load that was not refused.
func latest() -> int:
	_read_new_loads()
	return _latest


## Returns that revision, or null if it has neither been loaded nor is in the archive.
func pinned(revision: int) -> SupportContent:
	_read_new_loads()
	if revision not in _retained:
		var rows := _config.archived(ARCHIVE.path_join(str(revision)))
		if rows and rows[SupportRevisionTable][0].revision == revision:
			_retained[revision] = SupportContent.new(rows)
	return _retained.get(revision)


## Returns why a run with that journal cannot be on that revision, or null.
func check(revision: int, journal: SupportJournal) -> Refusal:
	var content := pinned(revision)
	return journal.check(content) if content else not_loaded(revision)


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
