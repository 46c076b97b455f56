extends RefCounted
## Writes down each emission of one signal, for as long as it lives.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const GdsmokeObjects := preload("objects.gd")

const _UNSET := &"\u001egdsmoke-unset"

var _label: String
var _objects: GdsmokeObjects
var _emissions: Array


func _init(source: Signal, label: String, objects: GdsmokeObjects, emissions: Array) -> void:
	_label = label
	_objects = objects
	_emissions = emissions
	source.connect(_hear)


## A signal may be emitted with other arguments than it declares, and Godot 4.4 has no variadics.
func _hear(
	a: Variant = _UNSET,
	b: Variant = _UNSET,
	c: Variant = _UNSET,
	d: Variant = _UNSET,
	e: Variant = _UNSET,
	f: Variant = _UNSET,
	g: Variant = _UNSET,
	h: Variant = _UNSET,
	i: Variant = _UNSET,
	j: Variant = _UNSET,
) -> void:
	var emission: Array = [_label]
	for argument: Variant in [a, b, c, d, e, f, g, h, i, j]:
		if is_same(argument, _UNSET):
			break
		emission.append(argument)
	_emissions.append(_objects.snapshot(emission))
