extends SmokeSuite
## Checks the autoload RngService itself, which replayed calls never reach: they get services of
## their own.

const FIRST_PURPOSES := {"tables": "board_gen", "duel": "card_draw"}


func checks() -> Dictionary[String, Callable]:
	return {"rng.autoload": _it_gives_the_registered_numbers_and_logs_under_user}


func _it_gives_the_registered_numbers_and_logs_under_user() -> void:
	var service: RandomService = (Engine.get_main_loop() as SceneTree).root.get_node("RngService")
	equal(service.set_master_seed(42), true, "the seeding")
	# A purpose of another catalog would end the game.
	var purpose: String = FIRST_PURPOSES[SmokeServices.catalog]
	var generator := service.take(purpose)
	for roll: int in [6, 4, 5, 6, 1]:
		equal(generator.randi_range(1, 6), roll, "a die")
	var entry := '{"index":1,"purpose":"%s","seed":-2526012914936777435}\n' % purpose
	equal(FileAccess.get_file_as_string("user://logs/rng_log_42.jsonl"), entry, "the log")
