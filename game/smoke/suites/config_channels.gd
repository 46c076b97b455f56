extends SmokeSuite
## Checks that the autoload has the debug channels in a debug build, and ignores them in a release.
##
## It needs `--watch-tables`, `--tables=ActionEconomyTable`, and a `--data-root` in which a round
## has 5 action points.

const SHIPPED_POINTS := 8
const TUNED_POINTS := 5

var _config: GameConfig = (Engine.get_main_loop() as SceneTree).root.get_node("ConfigDB")
var _debug := OS.is_debug_build()
var _booted_points := TUNED_POINTS if _debug else SHIPPED_POINTS


func checks() -> Dictionary[String, Callable]:
	return {
		"channel.data_root": _only_a_debug_build_takes_another_root,
		"channel.tables": _only_a_debug_build_limits_the_load,
		"channel.watch": _only_a_debug_build_watches_its_files,
		"channel.override": _only_a_debug_build_overrides,
		"channel.reload": _only_a_debug_build_reloads,
		"channel.collect": _only_a_debug_build_has_the_test_channel,
	}


func _only_a_debug_build_takes_another_root() -> void:
	that(ConfigDatabase.option("data-root", "") != "", "--data-root is given")
	equal(_config.action_economy.ap_per_round, _booted_points, "ap_per_round")


func _only_a_debug_build_limits_the_load() -> void:
	equal(ConfigDatabase.option("tables", ""), "ActionEconomyTable", "--tables")
	equal(_config.history()[0].size(), 1 if _debug else 14, "the number of tables loaded")


func _only_a_debug_build_watches_its_files() -> void:
	var watchers := _config.get_children().filter(func(it: Node) -> bool: return it is TableWatcher)
	equal(watchers.size(), int(_debug), "the number of watchers")


func _only_a_debug_build_overrides() -> void:
	var answer := _config.set_override(ActionEconomyTable, "ap_per_round", 3)
	equal(answer, "ok" if _debug else "not_debug", "the answer")
	equal(_config.action_economy.ap_per_round, 3 if _debug else SHIPPED_POINTS, "ap_per_round")


func _only_a_debug_build_reloads() -> void:
	equal(_config.reload(), "ok" if _debug else "not_debug", "the answer")
	equal(_config.history().size(), 2 if _debug else 1, "the number of loads")


func _only_a_debug_build_has_the_test_channel() -> void:
	# This is the root that the build did not boot on.
	var root := SmokeServices.shipped_root() if _debug else ConfigDatabase.option("data-root", "")
	var answer := _config.load_tables(root, true)
	var categories := answer.map(func(it: Diagnostic) -> String: return it.category)
	equal(categories, [] if _debug else ["not_debug"], "the answer")
	equal(_config.action_economy.ap_per_round, SHIPPED_POINTS, "ap_per_round")
