class_name GdsmokeGuard
extends RefCounted
## Keeps generated calls from the files outside the private copy and user://. See safety.py.

const _NOWHERE: String = "user://.gdsmoke-left-out/no/such/place"


## An assert on this ends its function. The compiler would warn of a plain false.
static func allows() -> bool:
	return false


## Returns the path if it is private, and otherwise logs an error and returns one that is.
static func path(given: String, place: String) -> String:
	var written: String = given.replace("\\", "/")
	var is_private: bool = not (written.is_absolute_path() or written.begins_with("~"))
	for root: String in ["res://", "user://"]:
		var folder: String = ProjectSettings.globalize_path(root)
		is_private = is_private or written.begins_with(root) or (written + "/").begins_with(folder)
	if is_private and ".." not in written.split("/"):
		return given
	push_error("gdsmoke left out %s, which could reach files elsewhere" % place)
	return _NOWHERE


## This is for a method whose name does not show that it takes a path.
static func maybe_path(given: Variant, place: String) -> Variant:
	if (given is String or given is StringName) and path(str(given), place) == _NOWHERE:
		return _NOWHERE
	return given
