class_name SupportChecksum
extends RefCounted
## Adds and checks the format version and the checksum, which tell a snapshot from a newer or a
## damaged one.


static func with_checksum(state: Dictionary) -> Dictionary:
	return {"format": SupportFormats.FORMAT, "checksum": _checksum(state)}.merged(state)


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
	if version != SupportFormats.FORMAT:
		return Refusal.new("bad_snapshot", "there never was a format %d" % version)
	state.merge(saved)
	state.erase("format")
	state.erase("checksum")
	if saved["checksum"] != _checksum(state):
		return Refusal.new("bad_snapshot", "its checksum does not match")
	return null


static func _checksum(state: Dictionary) -> String:
	return _canonical_text(state).sha256_text()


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
