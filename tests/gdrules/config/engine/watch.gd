extends SceneTree
## Edits a table twice while the game runs, and leaves the reloading to the autoload.


func _initialize() -> void:
	await process_frame
	var config: GameConfig = root.get_node("ConfigDB")
	var path := config.data_root().path_join("hero.tres")
	var text := FileAccess.get_file_as_string(path)
	_save(path, text.replace("atk = 12", "attk = 13"))
	while config.diagnostics().is_empty():
		await process_frame
	_save(path, text.replace("atk = 12", "atk = 13"))
	await config.config_reloaded
	prints("RELOADED", config.hero.atk)
	var status := StatusContainer.new(config)
	for attempt: int in 2:
		status.apply_effect("weaken", {})
	quit()


func _save(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
