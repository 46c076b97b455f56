extends RefCounted
## Tells whether values are as they were, without keeping their objects alive.
##
## A hash is not enough: null and false share one, as do two objects that have had one address.
## Nor are the encoded bytes, which show a freed object as null.

var _hash: int
var _bytes: PackedByteArray
var _large: Array[int]


## The values at the large indices are only hashed, since encoding takes up to ten times as long.
func _init(values: Array, large: Array[int]) -> void:
	_large = large
	_hash = hash(values)
	_bytes = _encode(values)


## Values that cannot be encoded, such as an array that holds itself, never match.
func matches(values: Array) -> bool:
	return not _bytes.is_empty() and hash(values) == _hash and _encode(values) == _bytes


func _encode(values: Array) -> PackedByteArray:
	var small: Array = values.duplicate()
	for index: int in _large:
		small[index] = null
	return var_to_bytes(small)
