class_name SupportSystem
extends RefCounted
## Implements supports: equipment that joins its owner's encounters, and acts once in so many of the
## owner's turns.
##
## Holds one run at a time. Every call but [method snapshot] returns `{ok, error, version, events}`.
## A refused call changes nothing, and leaves one diagnostic with the ConfigDB that says why.

var _config: ConfigDatabase
var _revisions: SupportRevisions
var _run: SupportRun


func _init(config: ConfigDatabase) -> void:
	_config = config
	_revisions = SupportRevisions.new(config)


## Begins a run, pinned to the revision that was loaded last.
func new_run(mode_id: String, actor_id: String) -> Dictionary:
	if actor_id.is_empty():
		return _refuse(Refusal.new("wrong_actor", "an actor needs an id"))
	var run := SupportRun.new(_revisions)
	return _replace_run(run, run.open(mode_id, actor_id, _revisions.latest()))


## Applies `{commandId, expectedVersion, type, ...}`.
func dispatch(command: Variant) -> Dictionary:
	if _run == null:
		return _refuse_without_run()
	var reader := ShapeReader.new("bad_command")
	var plain: Variant = reader.read(command, SupportFormats.command, "command")
	var refusal := reader.refusal if reader.refusal else _run.dispatch(plain)
	return _refuse(refusal) if refusal else _run.journal.first_receipt(plain["commandId"])


## Returns the whole run as plain data, with its journal. It is empty if no run has begun.
func snapshot() -> Dictionary:
	return SupportChecksum.with_checksum(_run.to_plain()) if _run else {}


func restore(saved: Variant) -> Dictionary:
	var run := SupportRun.new(_revisions)
	return _replace_run(run, _open_snapshot(run, saved))


## Rebuilds a run by playing a snapshot's "journal" again. Each command must give the same events.
func replay(journal: Variant) -> Dictionary:
	var reader := ShapeReader.new("bad_journal")
	var plain: Variant = reader.read(journal, SupportFormats.journal, "journal")
	var run := SupportRun.new(_revisions)
	return _replace_run(run, reader.refusal if reader.refusal else _play_again(run, plain))


## Makes the journal begin at an earlier snapshot of this run, or without one at the present.
func trim_journal(saved: Variant = null) -> Dictionary:
	if _run == null:
		return _refuse_without_run()
	if saved == null:
		_run.trim_journal()
		return _replace_run(_run, null)
	var run := SupportRun.new(_revisions)
	var refusal := _open_snapshot(run, saved)
	if refusal:
		return _refuse(refusal)
	run.trim_journal()
	if (
		run.play(_run.journal.entries_from(run.journal.version()))
		or run.state() != _run.state()
		or run.journal.mode_id != _run.journal.mode_id
	):
		var reason := "the journal does not lead from that snapshot to the present"
		refusal = Refusal.new("other_run", reason)
	return _replace_run(run, refusal)


func _open_snapshot(run: SupportRun, saved: Variant) -> Refusal:
	var state := {}
	var refusal := SupportChecksum.read_checked(saved, state)
	return refusal if refusal else run.restore(state)


func _play_again(run: SupportRun, journal: Dictionary) -> Refusal:
	var opening := journal.merged({"entries": []}, true)
	var pins := SupportJournal.from_plain(opening)
	var refusal: Refusal
	for pin: Dictionary in journal.get("contents", []):
		refusal = _revisions.check(pin["revision"], pins)
		if refusal:
			return refusal
	if "base" in journal:
		refusal = run.restore(journal["base"].merged({"journal": opening}))
	else:
		refusal = run.open(journal["modeId"], journal["actorId"], journal["revision"])
	return refusal if refusal else run.play(journal["entries"])


func _refuse_without_run() -> Dictionary:
	return _refuse(Refusal.new("no_run", "no run has begun"))


func _replace_run(run: SupportRun, refusal: Refusal) -> Dictionary:
	if refusal:
		return _refuse(refusal)
	_run = run
	return SupportJournal.receipt(run.journal.version(), [])


func _refuse(refusal: Refusal) -> Dictionary:
	var version := _run.journal.version() if _run else 0
	return Results.refused(refusal, _config, {"version": version, "events": []})
