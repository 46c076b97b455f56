class_name TableWatcher
extends Node
## Reloads a ConfigDB's tables when a .tres file in or below its root changes.
##
## In the scene tree it polls by itself, also while the game is paused.

const POLL_MSEC := 500

var _config: ConfigDatabase
var _seen: Dictionary[String, String]
var _next_poll_msec := 0


## The ConfigDB must have loaded its tables.
func _init(config: ConfigDatabase) -> void:
	_config = config
	_seen = _contents(config.data_root())
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if Time.get_ticks_msec() >= _next_poll_msec:
		_next_poll_msec = Time.get_ticks_msec() + POLL_MSEC
		poll()


## Returns "unchanged", or what the reload gave. A change behind a closed gate is tried again.
func poll() -> String:
	var contents := _contents(_config.data_root())
	if contents == _seen:
		return "unchanged"
	var outcome := _config.reload()
	if outcome != "gated":
		_seen = contents
	return outcome


## Returns a hash of each file, whose time is too coarse to show two saves within a second.
static func _contents(root: String) -> Dictionary[String, String]:
	var contents: Dictionary[String, String] = {}
	var folder := DirAccess.open(root)
	if folder:
		for file: String in folder.get_files():
			if file.ends_with(".tres"):
				contents[root.path_join(file)] = FileAccess.get_md5(root.path_join(file))
		for inner: String in folder.get_directories():
			contents.merge(_contents(root.path_join(inner)))
	return contents
