class_name SupportSeal
extends RefCounted
## The format version and the checksum, which tell a snapshot from a newer or a damaged one.


static func seal(state: Dictionary) -> Dictionary:
	return {"format": SupportFormats.FORMAT, "checksum": _checksum(state)}.merged(state)


## Fills `state` with a copy of what was sealed.
static func unseal(snapshot: Variant, state: Dictionary) -> Refusal:
	var given: Variant = snapshot.get("format") if snapshot is Dictionary else null
	var version: Variant = SupportShapeReader.as_integer(given)
	if version != null and version > SupportFormats.FORMAT:
		var reason := "format %d is after %d" % [version, SupportFormats.FORMAT]
		return Refusal.new("newer_snapshot", reason)
	var reader := SupportShapeReader.new("bad_snapshot")
	var sealed: Variant = reader.read(snapshot, SupportFormats.snapshot, "snapshot")
	if reader.refusal:
		return reader.refusal
	if version != SupportFormats.FORMAT:
		return Refusal.new("bad_snapshot", "there never was a format %d" % version)
	state.merge(sealed)
	state.erase("format")
	state.erase("checksum")
	if sealed["checksum"] != _checksum(state):
		return Refusal.new("bad_snapshot", "its checksum does not match")
	return null


static func _checksum(state: Dictionary) -> String:
	return _spell(state).sha256_text()


## Not JSON, which the engine and Python escape differently. Strings carry their length instead.
static func _spell(value: Variant) -> String:
	if value is String:
		return str(value.length(), ":", value)
	if value is Array:
		return "[" + "".join(value.map(_spell)) + "]"
	if value is Dictionary:
		var keys: Array = value.keys()
		keys.sort()
		var text := "{"
		for key: String in keys:
			text += _spell(key) + _spell(value[key])
		return text + "}"
	return "null;" if value == null else str(value, ";")
