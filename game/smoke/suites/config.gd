extends SmokeSuite
## Loads, validates, reads and derives in the engine alone, through the autoloads as a game does.

const GOLDEN_SEEDS: Dictionary[Vector2i, int] = {
	Vector2i(0, 1): -9028363964123184232,
	Vector2i(0, 2): 8986488869797293893,
	Vector2i(42, 1): -2526012914936777435,
	Vector2i(-1, 1): -2058510595286208365,
}

var _root := (Engine.get_main_loop() as SceneTree).root
var _config: GameConfig = _root.get_node("ConfigDB")


func checks() -> Dictionary[String, Callable]:
	return {
		"config.load": _the_closed_list_has_loaded,
		"config.validate": _a_table_validates_its_rows,
		"config.read": _typed_properties_give_rows_that_are_the_callers_own,
		"config.derive": _the_stream_gives_the_registered_seeds_and_survives_json,
	}


func _the_closed_list_has_loaded() -> void:
	var specs := _config.catalog().specs
	equal(specs.size(), 14, "the number of tables")
	for spec: TableSpec in specs.values():
		var count := _config.rows(spec.table_class).size()
		that(count > 0 or spec.may_be_empty, spec.name + " has rows")
	equal(_config.diagnostics().size(), 0, "the number of diagnostics")


func _a_table_validates_its_rows() -> void:
	var table := StatusEffectTable.new()
	table.rows.assign(_config.status_effects)
	equal(_errors(table), [], "the errors of the shipped effects")
	table.rows[0].max_stack = 17
	table.rows[1].magnitude = 0
	table.rows[3].effect_id = table.rows[2].effect_id
	var expected := [
		["out_of_range", 0, "max_stack"],
		["out_of_range", 1, "magnitude"],
		["duplicate_key", 3, "effect_id"],
	]
	equal(_errors(table), expected, "the errors of the damaged effects")


func _typed_properties_give_rows_that_are_the_callers_own() -> void:
	_config.action_economy.ap_per_round = 1
	equal(_config.action_economy.ap_per_round, 8, "ap_per_round after a write to its row")
	equal(_config.resolve(BoardGenTable, 1, 4).width, _config.board_gen[1].width, "a board's width")
	equal(_config.find(StatusEffectTable, "weaken").magnitude, -65, "the magnitude of weaken")


func _the_stream_gives_the_registered_seeds_and_survives_json() -> void:
	for place: Vector2i in GOLDEN_SEEDS:
		equal(RandomService.derive(place.x, place.y), GOLDEN_SEEDS[place], "the seed of %s" % place)
	var stream: RandomService = _root.get_node("RngService")
	stream.set_master_seed(GOLDEN_SEEDS[Vector2i(42, 1)])
	stream.take("board_gen")
	var saved: Dictionary = JSON.parse_string(JSON.stringify(stream.snapshot()))
	equal(services.rng().restore(saved), true, "the restore")
	equal(services.rng().take("encounter").seed, stream.peek(2), "the next seed")


func _errors(table: DataTable) -> Array:
	return table.validate().map(
		func(it: Diagnostic) -> Array: return [it.category, it.row, it.field]
	)
