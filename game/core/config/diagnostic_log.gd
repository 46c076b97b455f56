class_name DiagnosticLog
extends RefCounted
## Keeps the latest diagnostics, and decides which of them are shown.
##
## A game may refuse calls for hours, so nothing here grows past MOST_DIAGNOSTICS.

const MOST_DIAGNOSTICS := 1000

var entries: Array[Diagnostic] = []
var warn := func(text: String) -> void: push_warning(text)

var _shown: Dictionary[Array, bool] = {}


func add(added: Array[Diagnostic]) -> void:
	entries.append_array(added)
	while entries.size() > MOST_DIAGNOSTICS:
		entries.pop_front()


func show(shown: Array[Diagnostic]) -> void:
	if warn.is_valid():
		for entry: Diagnostic in shown:
			warn.call("%s: %s" % [entry.category, entry.describe()])


func show_once(entry: Diagnostic) -> void:
	var key := [entry.category, entry.describe()]
	if key in _shown:
		return
	if _shown.size() == MOST_DIAGNOSTICS:
		_shown.clear()
	_shown[key] = true
	show([entry])


func clear() -> void:
	entries.clear()
	_shown.clear()
