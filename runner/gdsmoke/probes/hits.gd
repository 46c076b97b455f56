class_name GdsmokeHits
extends RefCounted
## Writes down each probe the first time that the process reaches it.
##
## Every entry is flushed at once, so nothing is lost however the process ends. Threads need no
## lock: an entry is one write, and the worst that a race can do is to repeat one.

## The engine reads a constant's bits much faster than it calls a function.
const SEEN: BitMap = preload("seen.tres")
const _MARK: int = 1 << 31

static var _file: FileAccess = _open()


static func _static_init() -> void:
	if not Engine.has_user_signal(&"gdsmoke_hit"):
		Engine.add_user_signal("gdsmoke_hit")
	Engine.call(&"connect", &"gdsmoke_hit", _first)


## Begins a section, which holds the probes that are first reached from now on.
static func mark(section: int) -> void:
	_write(_MARK + section)


static func _first(probe: int) -> void:
	SEEN.set_bit(probe, 0, true)
	_write(probe)


static func _write(entry: int) -> void:
	if _file:
		_file.call(&"store_32", entry)
		_file.flush()


static func _open() -> FileAccess:
	var folder: String = OS.get_environment("GDSMOKE_HITS")
	var process: String = "%d-%d" % [OS.get_process_id(), Time.get_unix_time_from_system() * 1e6]
	return FileAccess.open(folder.path_join(process), FileAccess.WRITE) if folder else null
