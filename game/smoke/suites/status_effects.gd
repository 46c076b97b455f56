extends StatusSuite
## Checks the acceptance criteria that hold for the four shipped effects, however they are tuned.
##
## A part that some tunings rule out has an id of its own, so that it can skip while the rest
## passes.

const StatusTableChecks := preload("res://smoke/status/status_table_checks.gd")

var _attack: StatusEffectRow:
	get:
		return effect("attack_up")
var _defense: StatusEffectRow:
	get:
		return effect("defense_up")
var _ambush: StatusEffectRow:
	get:
		return effect("ambush")
var _weaken: StatusEffectRow:
	get:
		return effect("weaken")


func checks() -> Dictionary[String, Callable]:
	return {
		"AC-1": _a_new_container_is_closed_and_starts_once,
		"AC-2": _nothing_outlives_its_battle,
		"AC-3": _an_instance_carries_its_source,
		"AC-4": _a_first_grant_has_one_layer_and_the_full_duration,
		"AC-4.2": _a_further_layer_leaves_the_clock_alone,
		"AC-7": _the_same_fact_twice_is_two_layers,
		"AC-8": _a_decay_counts_the_instances_that_it_removes,
		"AC-9": _a_one_off_effect_stacks_within_its_round_only,
		"AC-10": _idle_rounds_count_and_clear_nothing_early,
		"AC-11": _a_full_stack_refuses_and_stays_as_it_was,
		"AC-12": _an_unknown_effect_is_refused,
		"AC-13": StatusTableChecks.rows_are_validated.bind(self),
		"AC-14": _one_layer_is_worth_the_magnitude_in_its_unit,
		"AC-14.1": _percentages_add_up,
		"AC-14.2": _flat_amounts_add_up,
		"AC-14.3": _the_sum_is_not_clamped,
		"AC-16": StatusTableChecks.the_four_effects_are_shipped.bind(self),
		"AC-17": _the_same_calls_give_the_same_results_in_grant_order,
		"AC-17.merge": _a_grant_in_the_next_round_merges_if_it_can,
	}


func _a_new_container_is_closed_and_starts_once() -> void:
	status = StatusContainer.new(services.config())
	refuses("attack_up", "before the battle")
	holds("before the battle")
	_decay_without_diagnostics()
	equal(status.notify_battle_start(), true, "the start")
	holds("at the start")
	equal(status.notify_battle_start(), false, "a second start")
	grant(_attack)
	equal(status.notify_battle_start(), false, "a start in mid-battle")
	holds("after a refused start", [shown(_attack)])


func _nothing_outlives_its_battle() -> void:
	new_battle()
	grant(_attack)
	grant(_weaken)
	holds("in the battle", [shown(_attack)], [shown(_weaken)])
	equal(status.notify_battle_end(), true, "the end")
	holds("after the end")
	equal(status.notify_battle_end(), false, "a second end")
	_decay_without_diagnostics()
	refuses("attack_up", "after the battle")
	equal(status.notify_battle_start(), true, "the next start")
	holds("in the next battle")


func _decay_without_diagnostics() -> void:
	services.config().reset_diagnostics()
	decay(0)
	that(services.config().diagnostics().is_empty(), "a decay outside a battle is not diagnosed")


## Game code passes a Vector2i, which no call file can.
func _an_instance_carries_its_source() -> void:
	new_battle()
	grant(_attack, 1, {source_class = &"safe_cell", origin_cell = Vector2i(3, 4), round_index = 2})
	holds("after a grant", [shown(_attack, 1, 0, SOURCE)])


func _a_first_grant_has_one_layer_and_the_full_duration() -> void:
	new_battle()
	holds("before the grant")
	var reused := LATER_SOURCE.duplicate(true)
	grant(_attack, 1, reused)
	reused["origin_cell"][0] += 1
	holds("after the first grant", [shown(_attack, 1, 0, LATER_SOURCE)])


func _a_further_layer_leaves_the_clock_alone() -> void:
	if _attack.duration_settlements < 2 or _attack.max_stack < 2:
		skip("needs attack_up duration >= 2 and max_stack >= 2")
		return
	new_battle()
	grant(_attack)
	decay(0)
	grant(_attack, 1, LATER_SOURCE)
	holds("after the second layer", [shown(_attack, 2, 1)])


func _the_same_fact_twice_is_two_layers() -> void:
	if _attack.max_stack < 2:
		skip("needs attack_up max_stack >= 2")
		return
	new_battle()
	grant(_attack, 2)
	holds("after two equal grants", [shown(_attack, 2)])


func _a_decay_counts_the_instances_that_it_removes() -> void:
	if (
		_attack.duration_settlements < 2
		or _weaken.duration_settlements != 1
		or _weaken.max_stack < 2
	):
		skip("needs attack_up duration >= 2, and weaken duration 1 and max_stack >= 2")
		return
	new_battle()
	grant(_weaken, 2)
	grant(_attack)
	holds("before any decay", [shown(_attack)], [shown(_weaken, 2)])
	for decays: int in range(1, _attack.duration_settlements):
		decay(1 if decays == 1 else 0)
		holds("after decay %d" % decays, [shown(_attack, 1, decays)])
	decay(1)
	holds("after the last decay")
	decay(0)


func _a_one_off_effect_stacks_within_its_round_only() -> void:
	if _weaken.duration_settlements != 1 or _weaken.max_stack < 3:
		skip("needs weaken duration 1 and max_stack >= 3")
		return
	new_battle()
	grant(_weaken, 3)
	holds("after three grants", [], [shown(_weaken, 3)])
	decay(1)
	holds("after the round")
	grant(_weaken, 1, LATER_SOURCE)
	holds("in the next round", [], [shown(_weaken, 1, 0, LATER_SOURCE)])


func _idle_rounds_count_and_clear_nothing_early() -> void:
	new_battle()
	grant(_attack)
	for decays: int in _attack.duration_settlements:
		holds("after %d idle rounds" % decays, [shown(_attack, 1, decays)])
		decay(1 if decays + 1 == _attack.duration_settlements else 0)
	holds("once the duration is over")


func _a_full_stack_refuses_and_stays_as_it_was() -> void:
	new_battle()
	var full := [shown(_attack, _attack.max_stack)]
	grant(_attack, _attack.max_stack)
	holds("when full", full)
	var overflow := status.apply_effect("attack_up", LATER_SOURCE)
	value("AC-11.overflow", overflow)
	equal(overflow, false, "a grant on a full stack")
	holds("after the overflow", full)


func _an_unknown_effect_is_refused() -> void:
	new_battle()
	grant(_attack)
	refuses("no_such_effect", "of an unknown effect")
	holds("after the refusal", [shown(_attack)])


func _one_layer_is_worth_the_magnitude_in_its_unit() -> void:
	new_battle()
	grant(_attack)
	grant(_ambush)
	var percent := shown(_attack).merged({"unit": "percent"}, true)
	var flat := shown(_ambush).merged({"unit": "flat"}, true)
	holds("with one layer each", [percent], [flat])


func _percentages_add_up() -> void:
	new_battle()
	var layers := mini(2, _attack.max_stack)
	grant(_attack, layers)
	holds("with %d layers" % layers, [shown(_attack, layers)])
	if layers < 2:
		skip("needs attack_up max_stack >= 2; one layer was checked")


func _flat_amounts_add_up() -> void:
	if _ambush.max_stack < 3:
		skip("needs ambush max_stack >= 3")
		return
	new_battle()
	grant(_ambush, 3)
	holds("with 3 layers", [], [shown(_ambush, 3)])


func _the_sum_is_not_clamped() -> void:
	new_battle()
	grant(_weaken, _weaken.max_stack)
	holds("when full", [], [shown(_weaken, _weaken.max_stack)])
	if absi(_weaken.max_stack * _weaken.magnitude) <= 100:
		skip("needs a full weaken stack beyond 100 percent; a smaller sum was checked")


func _the_same_calls_give_the_same_results_in_grant_order() -> void:
	# One order alone would pass a container that sorts by id in that direction.
	equal(_trace(_defense, _attack), _trace(_defense, _attack), "the repeated run's results")
	equal(_trace(_attack, _defense), _trace(_attack, _defense), "the repeated run's results")


func _trace(first: StatusEffectRow, second: StatusEffectRow) -> Array:
	new_battle()
	grant(first)
	grant(second)
	holds("after two grants", [shown(first), shown(second)])
	grant(_weaken)
	var results := [status.decay_round(), status.query_active("hero"), status.query_active("enemy")]
	equal(results[1], _after_a_decay([first, second]), "the hero's side after a decay")
	results.append(status.apply_effect("attack_up", SOURCE))
	results.append_array([status.query_active("hero"), status.decay_round()])
	equal(status.notify_battle_end(), true, "the end")
	holds("after the end")
	return results


func _a_grant_in_the_next_round_merges_if_it_can() -> void:
	new_battle()
	var granted: Array[StatusEffectRow] = [_defense, _attack, _weaken]
	for row: StatusEffectRow in granted:
		grant(row)
	decay(granted.size() - _after_a_decay(granted).size())
	var older := _after_a_decay([_defense])
	var enemy := _after_a_decay([_weaken])
	if _attack.duration_settlements < 2:
		grant(_attack, 1, LATER_SOURCE)
		holds("after a new grant", older + [shown(_attack, 1, 0, LATER_SOURCE)], enemy)
		skip("needs attack_up duration >= 2; a new instance was checked")
	elif _attack.max_stack < 2:
		refuses("attack_up", "on a full stack")
		skip("needs attack_up max_stack >= 2; the refusal was checked")
	else:
		grant(_attack, 1, LATER_SOURCE)
		holds("after the merge", older + [shown(_attack, 2, 1)], enemy)


func _after_a_decay(rows: Array[StatusEffectRow]) -> Array:
	var survivors := []
	for row: StatusEffectRow in rows:
		if row.duration_settlements > 1:
			survivors.append(shown(row, 1, 1))
	return survivors
