extends RefCounted
## Provides the object `rng`, an RngService that keeps its generators, since calls return only plain
## values.
##
## The draws come from the generator that was taken last.

var _service: RandomService
# This object frees only what renew() has made.
var _own_service: RandomService
var _taken: RandomNumberGenerator
var _scratch: DirAccess


func _init(service: RandomService) -> void:
	_service = service


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _own_service:
		_own_service.free()


static func create(services: SmokeServices) -> Object:
	return new(services.rng())


func set_master_seed(master_seed: int) -> bool:
	return _service.set_master_seed(master_seed)


## Takes a generator, and returns its seed.
func take(purpose: String) -> int:
	_taken = _service.take(purpose)
	return _taken.seed if _taken else 0


func peek(index: int) -> int:
	return _service.peek(index)


## Returns the two numbers of the service's snapshot, which a call file holds exactly.
func snapshot() -> Dictionary:
	var saved := _service.snapshot()
	return {"master_seed": saved.get("master_seed"), "counter": saved.get("counter")}


## Restores the service's own snapshot as the engine's JSON gives it back.
func restore_through_json() -> bool:
	return _service.restore(JSON.parse_string(JSON.stringify(_service.snapshot())))


func restore(saved: Dictionary) -> bool:
	return _service.restore(saved)


func randi() -> int:
	return _taken.randi() if _taken_or_die() else 0


func randi_range(start: int, end: int) -> int:
	return _taken.randi_range(start, end) if _taken_or_die() else 0


func randf() -> float:
	return _taken.randf() if _taken_or_die() else 0.0


func randf_range(start: float, end: float) -> float:
	return _taken.randf_range(start, end) if _taken_or_die() else 0.0


func state() -> int:
	return _taken.state if _taken_or_die() else 0


## Goes on with a service of its own, which logs to a folder that lasts as long as the case.
## With `is_linear`, a seed is the master seed plus the number of the take times the salt.
func renew(salt: int, debug: bool, is_linear: bool = false) -> void:
	if _own_service:
		_own_service.free()
	var derivation := _linear if is_linear else RandomService.derive
	_own_service = RandomService.new(
		RandomService.PURPOSES["tables"], salt, _log_folder(), debug, derivation
	)
	_service = _own_service


## Puts a file where the log's folder should be.
func block_log() -> void:
	FileAccess.open(_log_folder(), FileAccess.WRITE).close()


## Returns the lines of that seed's log, as they were written.
func log_lines(master_seed: int) -> Array:
	var path := _log_folder().path_join("rng_log_%d.jsonl" % master_seed)
	return FileAccess.open(path, FileAccess.READ).get_as_text().split("\n", false)


func warning_count() -> int:
	return _service.warnings().size()


static func _linear(master_seed: int, index: int, salt: int) -> int:
	return master_seed + index * salt


func _log_folder() -> String:
	if _scratch == null:
		_scratch = DirAccess.create_temp("rng_log")
	return _scratch.get_current_dir().path_join("logs")


func _taken_or_die() -> bool:
	if _taken == null:
		Fatal.die("nothing_taken", "there is no generator to draw from: call take first")
	return _taken != null
