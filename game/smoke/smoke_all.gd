extends SceneTree
## Runs one of the suites in SUITES and exits 0 if no check failed.
##
##     godot --headless --path game --script res://smoke/smoke_all.gd -- --suite=NAME
##
## It also takes --data-root=DIR and --catalog=NAME.

## Each script is loaded only when its suite is chosen.
const SUITES: Dictionary[String, String] = {
	"status_effects": "res://smoke/suites/status_effects.gd",
	"policy_rows": "res://smoke/suites/policy_rows.gd",
	"reloaded": "res://smoke/suites/reloaded.gd",
	"config_native": "res://smoke/suites/config.gd",
	"config_channels": "res://smoke/suites/config_channels.gd",
	"config_own_catalog": "res://smoke/suites/config_own_catalog.gd",
	"config_after_fatal": "res://smoke/suites/config_after_fatal.gd",
	"rng_autoload": "res://smoke/suites/rng_autoload.gd",
	"supports_in_engine": "res://smoke/suites/supports_in_engine.gd",
}


func _initialize() -> void:
	# Two frames let the autoloads validate the tables, or end the game, before anything passes.
	await process_frame
	await process_frame
	# A script error aborts only the function that it is in, so this one still quits.
	quit(0 if _run(ConfigDatabase.option("suite", "status_effects")) else 1)


func _run(suite_name: String) -> bool:
	if suite_name not in SUITES:
		var known := ", ".join(SUITES.keys())
		print('FAIL usage: there is no suite "%s": give --suite= one of %s' % [suite_name, known])
		return false
	var suite: SmokeSuite = load(SUITES[suite_name]).new()
	return suite.run(ConfigDatabase.option("data-root", ""))
