extends SmokeSuite
## Checks that a dying game gets empty answers, since the engine lets its function run to the end.


func checks() -> Dictionary[String, Callable]:
	return {"config.after_fatal": _every_call_returns_nothing_and_adds_no_second_reason}


func _every_call_returns_nothing_and_adds_no_second_reason() -> void:
	var config := ConfigDatabase.new("res://smoke/shop/miskeyed_table.gd")
	equal(config.load_tables("res://data/tables"), [], "the errors of a load")
	equal(config.single(HeroTable), null, "a singleton")
	equal(config.find(SkillTable, "bite"), null, "a row by key")
	equal(config.resolve(BoardGenTable, 1, 0), null, "a row by progress")
	equal(config.validate_rows(HeroTable, []), [], "the errors of some rows")
	equal(config.data_root(), "", "the root")
	equal(config.reload(), "invalid", "a reload")
	equal(config.set_override(HeroTable, "atk", 1), "invalid", "an override")
	config.free()
