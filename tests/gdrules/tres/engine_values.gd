extends SceneTree
## Saves random values of every numeric type, loads them again, and prints the bytes of each.
## Then does the same for the numbers in written.tres.

const SAMPLES: int = 40
const LARGEST_VALUE_BYTES: int = 64
const PACKED_LENGTH: int = 80

var _random := RandomNumberGenerator.new()


func _init() -> void:
	_random.seed = 5
	var values: Array = []
	for sample: int in SAMPLES:
		for type: int in range(TYPE_VECTOR2, TYPE_COLOR + 1):
			values.append(
				bytes_to_var(PackedInt32Array([type]).to_byte_array() + _noise(LARGEST_VALUE_BYTES))
			)
	for type: int in range(TYPE_PACKED_BYTE_ARRAY, TYPE_MAX):
		if type != TYPE_PACKED_STRING_ARRAY:
			var head := PackedInt32Array([type, PACKED_LENGTH]).to_byte_array()
			values.append(bytes_to_var(head + _noise(PACKED_LENGTH * LARGEST_VALUE_BYTES)))
	var resource := Resource.new()
	resource.set_meta("values", values)
	resource.set_meta("others", [RID(), Callable(), Signal(), RefCounted.new(), NodePath("a:b")])
	ResourceSaver.save(resource, "res://saved.tres")
	for file: String in ["saved", "written"]:
		for value: Variant in load("res://%s.tres" % file).get_meta("values"):
			print(file, " ", type_string(typeof(value)), " ", var_to_bytes(value).hex_encode())
	quit()


func _noise(size: int) -> PackedByteArray:
	var bytes := PackedByteArray()
	for index: int in size:
		bytes.append(_random.randi() & 0xFF)
	return bytes
