class_name RngSnapshot
extends RefCounted
## Writes and reads the stream's state in a form that survives JSON, which gives back only floats.

const FIELDS: Array[String] = ["master_seed", "counter"]
## From here on a float cannot tell neighbouring integers apart.
const FLOAT_LIMIT := 1 << 53
## A float that stands for a larger integer is at least this close to it, as a share of its size.
const TOLERANCE := 1e-12

static var _digits := RegEx.create_from_string(r"\A[0-9a-f]{16}\z")


## A number that a float would round is also given as text, under its name with `_hex`.
static func write(master_seed: int, counter: int) -> Dictionary:
	var saved := {"master_seed": master_seed, "counter": counter}
	for field: String in FIELDS:
		if absf(saved[field]) >= FLOAT_LIMIT:
			saved[field + "_hex"] = String.num_uint64(saved[field], 16).lpad(16, "0")
	return saved


## Returns the master seed and the counter, or nothing unless both are known exactly.
static func read(saved: Dictionary) -> Array[int]:
	var master_seed: Variant = saved.get("master_seed")
	var counter: Variant = saved.get("counter")
	if master_seed is float and counter is float:
		master_seed = _exact(master_seed, saved.get("master_seed_hex"))
		counter = _exact(counter, saved.get("counter_hex"))
	if master_seed is not int or counter is not int or counter < 0:
		return []
	return [master_seed, counter]


static func _exact(number: float, digits: Variant) -> Variant:
	if absf(number) < FLOAT_LIMIT:
		return int(number) if number == floorf(number) else null
	if digits is not String or _digits.search(digits) == null:
		return null
	# The engine refuses to read a number above 2^63 - 1 in one piece.
	var exact: int = (digits.left(8).hex_to_int() << 32) | digits.right(8).hex_to_int()
	return exact if absf(number - exact) <= absf(exact) * TOLERANCE else null
