extends SmokeSuite
## The autoload RngService itself, which replayed calls never reach: they get services of their own.


func checks() -> Dictionary[String, Callable]:
	return {"rng.autoload": _it_gives_the_registered_numbers_and_logs_under_user}


func _it_gives_the_registered_numbers_and_logs_under_user() -> void:
	var service: RandomService = (Engine.get_main_loop() as SceneTree).root.get_node("RngService")
	equal(service.set_master_seed(42), true, "the seeding")
	var generator := service.take("board_gen")
	for roll: int in [6, 4, 5, 6, 1]:
		equal(generator.randi_range(1, 6), roll, "a die")
	var entry := '{"index":1,"purpose":"board_gen","seed":-2526012914936777435}\n'
	equal(FileAccess.get_file_as_string("user://logs/rng_log_42.jsonl"), entry, "the log")
