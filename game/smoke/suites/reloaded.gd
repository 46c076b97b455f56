extends StatusSuite
## Checks the game on a table from which the shipped effects have gone.


func checks() -> Dictionary[String, Callable]:
	return {"AC-12.renamed": _an_id_that_left_the_table_is_refused}


func _an_id_that_left_the_table_is_refused() -> void:
	var fresh := fixture_effect("fresh_probe", 9, 20)
	new_battle()
	grant(fresh)
	refuses("attack_up", "of an effect that the table no longer has")
	holds("after the refusal", [shown(fresh)])
