extends SceneTree
## Runs one of the suites in smoke/suites/ and exits 0 if no check failed.
##
##     godot --headless --path game --script res://smoke/smoke_all.gd -- --suite=NAME
##
## It also takes --data-root=DIR and --catalog=NAME.

const SUITES := "res://smoke/suites"


func _initialize() -> void:
	# Two frames let the autoloads validate the tables, or end the game, before anything passes.
	await process_frame
	await process_frame
	# A script error aborts only the function that it is in, so this one still quits.
	quit(0 if _run(ConfigDatabase.option("suite", "status_effects")) else 1)


func _run(suite_name: String) -> bool:
	var path := SUITES.path_join(suite_name + ".gd")
	if not ResourceLoader.exists(path):
		var known := ", ".join(ResourceLoader.list_directory(SUITES)).replace(".gd", "")
		print('FAIL usage: there is no suite "%s": give --suite= one of %s' % [suite_name, known])
		return false
	var suite: SmokeSuite = load(path).new()
	return suite.run(ConfigDatabase.option("data-root", ""))
