class_name RandomService
extends Node
## Derives a generator for each random event from one master seed and one counter.
## It is the only source of chance.
##
## This is the autoload RngService. Tests make their own with new().

## Each catalog's game may take a generator only for these. The lists are closed on purpose: a new
## use of chance needs a change here, and so a review.
const PURPOSES := {
	"tables":
	[
		"board_gen",
		"reward_roll",
		"encounter",
		"armor_roll",
		"behavior_roll",
		"variant_place",
		"gp_drop",
	],
	"inn": [],
	"duel": ["card_draw"],
	"supports": [],
}
const LOG_FOLDER := "user://logs"

const DEFAULT_SALT := 0x47504C414E
# These are signed, because the parser clamps a literal above 2^63 - 1.
const GOLDEN_GAMMA := -0x61C8864680B583EB
const FIRST_MULTIPLIER := -0x40A7B892E31B1A47
const SECOND_MULTIPLIER := -0x6B2FB644ECCEEE15

var _purposes: PackedStringArray
var _salt: int
var _derivation: Callable
var _log: RngLog
var _debug: bool
var _seeded := false
var _master_seed := 0
var _counter := 0


## With an empty log_folder it logs nothing.
## A game with a formula of its own gives it as `derivation`, which is called as [method derive] is.
func _init(
	purposes: PackedStringArray = PURPOSES["tables"],
	salt: int = DEFAULT_SALT,
	log_folder: String = LOG_FOLDER,
	debug: bool = OS.is_debug_build(),
	derivation: Callable = derive
) -> void:
	_purposes = purposes
	_salt = salt
	_derivation = derivation
	_log = RngLog.new(log_folder) if log_folder else null
	_debug = debug


## The autoload serves the same game as ConfigDB, which dies if there is no such catalog.
func _ready() -> void:
	_purposes = PURPOSES.get(ConfigDatabase.option("catalog", ""), _purposes)


## Returns the seed of take number `index`, which is that output of SplitMix64, started at the
## salted master seed.
static func derive(master_seed: int, index: int, salt: int = DEFAULT_SALT) -> int:
	var mixed := (master_seed ^ salt) + index * GOLDEN_GAMMA
	mixed = (mixed ^ _shift_right(mixed, 30)) * FIRST_MULTIPLIER
	mixed = (mixed ^ _shift_right(mixed, 27)) * SECOND_MULTIPLIER
	return mixed ^ _shift_right(mixed, 31)


## Begins an adventure. It is refused once a generator has been taken.
func set_master_seed(master_seed: int) -> bool:
	if _counter > 0:
		return false
	_seeded = true
	_master_seed = master_seed
	if _log:
		_log.start(master_seed)
	return true


## Returns the generator for one event, or null if the game is dying.
## The purpose goes to the log and never into the seed.
func take(purpose: String) -> RandomNumberGenerator:
	if not _seeded_or_die():
		return null
	if purpose not in _purposes:
		var known := ", ".join(_purposes) if _purposes else "none"
		var quoted := JSON.stringify(purpose)
		Fatal.die("unknown_purpose", "%s is not among this game's purposes: %s" % [quoted, known])
		return null
	_counter += 1
	var generator := RandomNumberGenerator.new()
	generator.seed = _derivation.call(_master_seed, _counter, _salt)
	if _log:
		_log.add(_master_seed, _counter, purpose, generator.seed)
	return generator


## Returns the seed that take number index gets. It neither counts nor logs.
func peek(index: int) -> int:
	return _derivation.call(_master_seed, index, _salt) if _seeded_or_die() else 0


## Returns all that a saved game needs, provided that no generator is still in use.
func snapshot() -> Dictionary:
	return RngSnapshot.write(_master_seed, _counter) if _seeded_or_die() else {}


## Goes on from a snapshot, adding to that seed's log. Anything but a snapshot is refused.
func restore(saved: Dictionary) -> bool:
	var state := RngSnapshot.read(saved)
	if state.is_empty():
		return false
	_seeded = true
	_master_seed = state[0]
	_counter = state[1]
	return true


## Returns a warning if the log could not be written. Only a debug build has one.
func warnings() -> PackedStringArray:
	return PackedStringArray(_log.warnings if _log and _debug else [])


func _seeded_or_die() -> bool:
	if not _seeded:
		Fatal.die("unseeded", "there is no master seed: call set_master_seed or restore first")
	return _seeded


## Shifts in zeros, where the engine's own shift would copy the sign bit.
static func _shift_right(word: int, bits: int) -> int:
	return (word >> bits) & ((1 << (64 - bits)) - 1)
