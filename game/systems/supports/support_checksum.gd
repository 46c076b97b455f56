class_name SupportChecksum
extends RefCounted
## Adds and checks the format version and the checksum, which tell a snapshot from a newer or a
## damaged one.


static func with_checksum(state: Dictionary) -> Dictionary:
	return {"format": _format_of(state), "checksum": digest(state)}.merged(state)


## Fills `state` with a copy of the snapshot's state, and checks its format and checksum.
static func read_checked(snapshot: Variant, state: Dictionary) -> Refusal:
	var given: Variant = snapshot.get("format") if snapshot is Dictionary else null
	var version: Variant = ShapeReader.as_integer(given)
	if version != null and version > SupportFormats.FORMAT:
		var reason := "format %d is after %d" % [version, SupportFormats.FORMAT]
		return Refusal.new("newer_snapshot", reason)
	var reader := ShapeReader.new("bad_snapshot")
	var saved: Variant = reader.read(snapshot, SupportFormats.snapshot, "snapshot")
	if reader.refusal:
		return reader.refusal
	if version != _format_of(saved):
		return Refusal.new("bad_snapshot", "it is not in format %d" % version)
	state.merge(saved)
	state.erase("format")
	state.erase("checksum")
	if saved["checksum"] != digest(state):
		return Refusal.new("bad_snapshot", "its checksum does not match")
	return null


static func digest(plain: Dictionary) -> String:
	return _canonical_text(plain).sha256_text()


## A run that needs nothing of format 2 is saved in format 1, which older builds open too.
static func _format_of(state: Dictionary) -> int:
	var journal: Dictionary = state["journal"]
	return SupportFormats.FORMAT if "contents" in journal or "base" in journal else 1


## Avoids JSON, which the engine and Python escape differently, by giving each string its length.
static func _canonical_text(value: Variant) -> String:
	if value is String:
		return str(value.length(), ":", value)
	if value is Array:
		return "[" + "".join(value.map(_canonical_text)) + "]"
	if value is Dictionary:
		var keys: Array = value.keys()
		keys.sort()
		var text := "{"
		for key: String in keys:
			text += _canonical_text(key) + _canonical_text(value[key])
		return text + "}"
	return "null;" if value == null else str(value, ";")
