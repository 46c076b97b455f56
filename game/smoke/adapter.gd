extends RefCounted
## Hands out the objects that call files name. It serves one case, whose objects share services.

const SYSTEMS: Array[String] = ["status", "config", "rng", "inn", "duel", "supports"]

# These are kept, or the engine would compile a system's scripts anew for each case.
static var _makers: Dictionary[String, GDScript] = {}

var _services: SmokeServices


## Returns the object whose methods take the calls, or null if this game has no such system.
func create(object_name: String, data_root: String) -> Object:
	if object_name not in SYSTEMS:
		return null
	if object_name not in _makers:
		_makers[object_name] = load("res://smoke/objects/%s.gd" % object_name)
	if _services == null:
		_services = SmokeServices.new(data_root)
	return _makers[object_name].create(_services)
