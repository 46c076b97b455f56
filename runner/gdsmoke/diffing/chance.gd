class_name GdsmokeChance
extends RefCounted
## Gives a fixed seed to each generator that the game would seed by chance. See chance.py.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

static var is_used := false
static var _first_seed := 0
static var _count := 0
## Each generator's instance id has the seed that it was given here.
static var _seeds := {}

var _receiver: Variant


func _init(receiver: Variant) -> void:
	_receiver = receiver


## Generators outlive a case in autoloads. One that the game has seeded since is left alone.
static func restart(first_seed: int) -> void:
	_first_seed = first_seed
	for id: int in _seeds.keys():
		_count = 0
		var generator := instance_from_id(id) as RandomNumberGenerator
		if generator != null and generator.seed == _seeds[id]:
			seeded(generator)
		else:
			_seeds.erase(id)
	_count = 0


static func seeded(generator: RandomNumberGenerator) -> RandomNumberGenerator:
	if OS.get_thread_caller_id() == OS.get_main_thread_id():
		is_used = true
		_count += 1
		generator.seed = hash([_first_seed, _count])
		_seeds[generator.get_instance_id()] = generator.seed
	return generator


static func do_not_randomize() -> void:
	is_used = true


## A call that changes nothing in the game must change nothing here, so that it can be removed.
func randomize() -> void:
	var object: Object = _receiver
	var generator := object as RandomNumberGenerator
	if generator == null:
		object.call(&"randomize")
	elif generator.seed != _seeds.get(generator.get_instance_id()):
		seeded(generator)
