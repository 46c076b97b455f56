extends StatusSuite
## Checks the acceptance criteria that need rows which the game does not ship: other policies, and a
## swap.


func checks() -> Dictionary[String, Callable]:
	return {
		"AC-5": _a_refresh_restarts_the_duration_and_never_stacks,
		"AC-6": _independent_grants_live_side_by_side,
		"AC-15": _new_tables_affect_later_grants_only,
	}


func _a_refresh_restarts_the_duration_and_never_stacks() -> void:
	var row := fixture_effect("refresh_probe", 3, 10)
	equal(row.max_stack, 4, "the max_stack that a refresh must ignore")
	new_battle()
	grant(row)
	holds("after the first grant", [shown(row)])
	decay(0)
	holds("after a decay", [shown(row, 1, 1)])
	for index: int in row.max_stack:
		grant(row, 1, LATER_SOURCE)
		holds("after refresh %d" % (index + 1), [shown(row)])
	that(services.config().diagnostics().is_empty(), "no refresh is diagnosed")
	_load_without_errors(services.data_root)


func _independent_grants_live_side_by_side() -> void:
	var row := fixture_effect("independent_probe", 3, 2)
	new_battle()
	var granted := []
	var aged := []
	for place: int in [1, 2, 3]:
		var source := SOURCE.merged({"origin_cell": [place, place]}, true)
		grant(row, 1, source)
		granted.append(shown(row, 1, 0, source))
		aged.append(shown(row, 1, 1, source))
	holds("after three grants", [], granted)
	decay(0)
	holds("after a decay", [], aged)


func _new_tables_affect_later_grants_only() -> void:
	var next_root := ConfigDatabase.option("next-root", "")
	if not that(next_root != "", "--next-root=DIR names the tables to swap in"):
		return
	var old := fixture_effect("refresh_probe", 3, 10)
	var aged := shown(old, 1, 1)
	new_battle()
	grant(old)
	decay(0)
	_load_without_errors(next_root)
	holds("after the swap", [aged])
	var fresh := fixture_effect("fresh_probe", 9, 20)
	grant(fresh)
	holds("after a grant from the new table", [aged, shown(fresh)])


func _load_without_errors(root: String) -> void:
	var errors := services.config().load_tables(root, true)
	equal(errors.map(func(it: Diagnostic) -> String: return it.describe()), [], "the root's errors")
