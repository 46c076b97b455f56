extends SmokeSuite
## Checks what replayed calls never bring: the engine's own JSON, StringNames, and arguments that
## live on.


func checks() -> Dictionary[String, Callable]:
	return {
		"SUP-15.json": _a_snapshot_survives_the_engine_s_json,
		"SUP-5.copies": _a_command_is_copied_and_may_hold_string_names,
	}


func _a_snapshot_survives_the_engine_s_json() -> void:
	var saved := _after(_start_command()).snapshot()
	var parsed: Dictionary = JSON.parse_string(JSON.stringify(saved))
	var supports := SupportSystem.new(services.config())
	equal(supports.restore(parsed)["error"], null, "the error of the restore")
	equal(supports.snapshot(), saved, "the restored run")
	equal(supports.replay(parsed["journal"])["error"], null, "the error of the replay")
	equal(supports.snapshot(), saved, "the replayed run")


func _a_command_is_copied_and_may_hold_string_names() -> void:
	var command := {
		commandId = &"start",
		expectedVersion = 0,
		type = &"START_ENCOUNTER",
		participants = _start_command()["participants"],
	}
	var supports := _after(command)
	command["participants"][0]["controller"].clear()
	equal(supports.snapshot(), _after(_start_command()).snapshot(), "the run")


func _start_command() -> Dictionary:
	var participants: Array[Dictionary] = []
	for id: String in ["hero", "enemy"]:
		var controller := {"kind": "Player"}
		participants.append(
			{"id": id, "entityDefinitionId": id, "side": id, "controller": controller}
		)
	var head := {"commandId": "start", "expectedVersion": 0}
	return head.merged({"type": "START_ENCOUNTER", "participants": participants})


func _after(command: Dictionary) -> SupportSystem:
	var supports := SupportSystem.new(services.config())
	supports.new_run("campaign", "hero")
	equal(supports.dispatch(command)["error"], null, "the error of the command")
	return supports
