@abstract class_name SmokeSuite
extends RefCounted
## Runs checks in the engine itself, each on services of its own, and prints their markers.

const ScriptErrorCount := preload("res://smoke/script_error_count.gd")

var services: SmokeServices

var _failure := ""
var _skip_reason := ""

## Returns the checks by id, in the order in which they run.
@abstract func checks() -> Dictionary[String, Callable]


## Returns whether nothing failed.
func run(data_root: String) -> bool:
	var script_errors := ScriptErrorCount.new()
	OS.add_logger(script_errors)
	var sound := true
	var all := checks()
	for id: String in all:
		_failure = ""
		_skip_reason = ""
		script_errors.count = 0
		services = SmokeServices.new(data_root)
		all[id].call()
		that(script_errors.count == 0, "the check ran without a script error")
		if _failure:
			sound = false
			print("FAIL %s: %s" % [id, _failure])
		elif _skip_reason:
			print("SKIP %s: %s" % [id, _skip_reason])
		else:
			print("PASS ", id)
	OS.remove_logger(script_errors)
	return sound


## Fails the check unless the two are exactly the same: 1, 1.0 and true differ.
## The check goes on, and its first failure is the one reported.
func equal(actual: Variant, expected: Variant, what: String) -> void:
	if actual is Array and expected is Array and actual.size() == expected.size():
		for index: int in expected.size():
			equal(actual[index], expected[index], "%s [%d]" % [what, index])
	elif actual is Dictionary and expected is Dictionary and _have_same_keys(actual, expected):
		for key: Variant in expected:
			equal(actual[key], expected[key], "%s %s" % [what, key])
	elif typeof(actual) != typeof(expected) or actual != expected:
		_fail("%s was %s, expected %s" % [what, JSON.stringify(actual), JSON.stringify(expected)])


## Returns the condition, so that a check can stop where it cannot go on.
func that(condition: bool, what: String) -> bool:
	if not condition:
		_fail("it does not hold that " + what)
	return condition


## Prints a VALUE line, for the manifest's `returns`.
func value(id: String, observed: Variant) -> void:
	print("VALUE %s %s" % [id, JSON.stringify(observed)])


## Marks the check as skipped, unless it fails. The caller returns afterwards.
func skip(reason: String) -> void:
	_skip_reason = reason


func _have_same_keys(first: Dictionary, second: Dictionary) -> bool:
	return first.size() == second.size() and first.has_all(second.keys())


func _fail(reason: String) -> void:
	if not _failure:
		_failure = reason
