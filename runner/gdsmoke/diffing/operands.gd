class_name GdsmokeOperands
extends RefCounted
## Notes the operands of a script's comparisons, and hands them on unchanged. See operands.py.

@warning_ignore_start("inferred_declaration", "return_value_discarded", "unsafe_call_argument")

const _MOST_PAIRS := 8
const _MOST_ITEMS := 12

## Each comparison has its pairs of operands here, since the step began.
static var pairs := {}
static var _lefts := {}


## After this, a loop runs at nearly its own speed. Other threads must not touch the dictionaries.
static func has_enough(comparison: int) -> bool:
	if OS.get_thread_caller_id() != OS.get_main_thread_id():
		return true
	return len(pairs.get(comparison, "")) >= _MOST_PAIRS


static func left(comparison: int, value: Variant) -> Variant:
	_lefts[comparison] = _plain(value)
	return value


static func right(comparison: int, value: Variant) -> Variant:
	var own: Array = pairs.get_or_add(comparison, [])
	own.append([_lefts[comparison], _plain(value)])
	return value


## Lists each pair as [comparison, left, right].
static func listed() -> Array:
	var all: Array = []
	for comparison: int in pairs:
		for pair: Array in pairs[comparison]:
			all.append([comparison] + pair)
	return all


static func outcome(value: Variant) -> bool:
	return value


## An object is not kept, since that would lengthen its life.
static func _plain(value: Variant) -> Variant:
	if typeof(value) < TYPE_DICTIONARY:
		return value if typeof(value) < TYPE_RID else null
	var items: Array = []
	for item: Variant in value:
		if typeof(item) >= TYPE_RID or items.size() == _MOST_ITEMS:
			break
		items.append(item)
	return items
