class_name RngLog
extends RefCounted
## Records every take as one JSON line, so that an adventure can be traced afterwards.
##
## Writes rng_log_<master seed>.jsonl in a folder. A log that cannot be written only warns.

var warnings: Array[String] = []

var _folder: String


func _init(folder: String) -> void:
	_folder = folder


func path(master_seed: int) -> String:
	return _folder.path_join("rng_log_%d.jsonl" % master_seed)


## Empties this seed's log: an earlier adventure's takes do not belong in it.
func start(master_seed: int) -> void:
	_write(master_seed, FileAccess.WRITE, "")


func add(master_seed: int, index: int, purpose: String, derived_seed: int) -> void:
	var entry := {"index": index, "purpose": purpose, "seed": derived_seed}
	# Only READ_WRITE keeps a file's content, and only WRITE creates one.
	var exists := FileAccess.file_exists(path(master_seed))
	var mode := FileAccess.READ_WRITE if exists else FileAccess.WRITE
	_write(master_seed, mode, JSON.stringify(entry) + "\n")


func _write(master_seed: int, mode: FileAccess.ModeFlags, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(_folder)
	var file := FileAccess.open(path(master_seed), mode)
	if file == null:
		_warn(master_seed, FileAccess.get_open_error())
		return
	file.seek_end()
	if not file.store_string(text):
		_warn(master_seed, ERR_FILE_CANT_WRITE)


func _warn(master_seed: int, error: Error) -> void:
	if warnings.is_empty():
		var cause := error_string(error)
		warnings.append("cannot write the random log %s: %s" % [path(master_seed), cause])
		push_warning(warnings[0])
