extends SceneTree
## Prints the rows and fields that are blamed for each text of the hero's table in a JSON file.


func _process(_delta: float) -> bool:
	var services := SmokeServices.new("")
	var config: Object = load("res://smoke/objects/config.gd").create(services)
	var texts: Array = JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	)
	for text: String in texts:
		var errors: Array = config.validate_text("HeroTable", text)
		var blamed := errors.map(func(error: Dictionary) -> Array: return [error.row, error.field])
		print("BLAMED ", JSON.stringify(blamed))
	return true
