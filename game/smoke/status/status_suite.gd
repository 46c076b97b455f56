@abstract class_name StatusSuite
extends SmokeSuite
## Holds the steps that the status checks are written in.
## Each makes its calls and asserts their results.

const SOURCE := {"source_class": "safe_cell", "origin_cell": [3, 4], "round_index": 2}
const LATER_SOURCE := {"source_class": "clear_reward", "origin_cell": [7, 1], "round_index": 5}

var status: StatusContainer


## Replaces the container with a new one, in a battle that has just started.
func new_battle() -> void:
	status = StatusContainer.new(services.config())
	equal(status.notify_battle_start(), true, "the start")


## Returns the table's row, so that no check spells out a number that designers may tune.
func effect(effect_id: String) -> StatusEffectRow:
	var row: StatusEffectRow = services.config().find(StatusEffectTable, effect_id)
	return (
		row if that(row != null, "the table has the effect " + effect_id) else StatusEffectRow.new()
	)


## Returns a fixture's row, whose figures are spelt out because nobody tunes them.
func fixture_effect(effect_id: String, duration: int, magnitude: int) -> StatusEffectRow:
	var row := effect(effect_id)
	equal(row.duration_settlements, duration, "the duration of " + effect_id)
	equal(row.magnitude, magnitude, "the magnitude of " + effect_id)
	return row


func grant(row: StatusEffectRow, times: int = 1, source: Dictionary = SOURCE) -> void:
	for index: int in times:
		var what := "grant %d of %s" % [index + 1, row.effect_id]
		equal(status.apply_effect(row.effect_id, source), true, what)


func refuses(effect_id: String, why: String) -> void:
	equal(status.apply_effect(effect_id, LATER_SOURCE), false, "a grant " + why)


func decay(removed: int) -> void:
	equal(status.decay_round(), removed, "the number that a decay removed")


## Checks the whole container, field by field and in order.
func holds(moment: String, hero: Array = [], enemy: Array = []) -> void:
	equal(status.query_active("hero"), hero, "the hero's side " + moment)
	equal(status.query_active("enemy"), enemy, "the enemy's side " + moment)


## Returns what a query must show for an instance of the row.
func shown(
	row: StatusEffectRow, layers: int = 1, decays: int = 0, source: Dictionary = SOURCE
) -> Dictionary:
	var expected := {
		"effect_id": row.effect_id,
		"layers": layers,
		"remaining_settlements": row.duration_settlements - decays,
		"display_name": row.display_name,
		"magnitude": row.magnitude,
		"unit": "flat" if row.unit == StatusEffectRow.Unit.FLAT else "percent",
		"effective_value": layers * row.magnitude,
	}
	return expected.merged(source)
