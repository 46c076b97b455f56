extends RefCounted
## Checks StatusEffectTable itself: its validation and its shipped rows.

const HERO := StatusEffectRow.TargetSide.HERO
const ENEMY := StatusEffectRow.TargetSide.ENEMY
const PERCENT := StatusEffectRow.Unit.PERCENT
const FLAT := StatusEffectRow.Unit.FLAT
const STACK := StatusEffectRow.StackPolicy.STACK
const REFRESH := StatusEffectRow.StackPolicy.REFRESH

const SOUND_ROW := {"effect_id": "probe", "display_name": "Probe", "magnitude": 10}
# In each change, the first field is the one to blame.
const OUT_OF_RANGE: Array[Dictionary] = [
	{"magnitude": 0},
	{"magnitude": 101},
	{"magnitude": -101},
	{"magnitude": 0, "unit": FLAT},
	{"duration_settlements": 0},
	{"duration_settlements": 100},
	{"max_stack": 0},
	{"max_stack": 17},
	{"stack_policy": StatusEffectRow.StackPolicy.INDEPENDENT + 1},
	{"target_side": ENEMY + 1},
	{"unit": FLAT + 1},
]
const IN_RANGE: Array[Dictionary] = [
	{"magnitude": 100, "duration_settlements": 99},
	{"magnitude": -100, "max_stack": 16},
	{"magnitude": 1, "duration_settlements": 1},
	{"magnitude": -1, "max_stack": 1},
	{"magnitude": 1, "unit": FLAT},
	{"max_stack": 4, "stack_policy": REFRESH},
]
const SHIPPED := {
	"attack_up": [HERO, PERCENT, STACK],
	"defense_up": [HERO, PERCENT, STACK],
	"ambush": [ENEMY, FLAT, STACK],
	"weaken": [ENEMY, PERCENT, STACK],
}


static func rows_are_validated(suite: SmokeSuite) -> void:
	for change: Dictionary in OUT_OF_RANGE:
		var errors := _errors(suite, [change.merged(SOUND_ROW)])
		suite.equal(errors, [["out_of_range", 0, change.keys()[0]]], "the errors of %s" % change)
	var repeated := _errors(suite, [SOUND_ROW, SOUND_ROW])
	suite.equal(repeated, [["duplicate_key", 1, "effect_id"]], "the errors of a repeated id")
	for change: Dictionary in IN_RANGE:
		suite.equal(_errors(suite, [change.merged(SOUND_ROW)]), [], "the errors of %s" % change)


static func the_four_effects_are_shipped(suite: SmokeSuite) -> void:
	var rows := suite.services.config().rows(StatusEffectTable)
	suite.equal(rows.size(), SHIPPED.size(), "the number of rows")
	var structure := {}
	for row: StatusEffectRow in rows:
		var id := row.effect_id
		var is_percentage := row.magnitude != 0 and absi(row.magnitude) <= 100
		var fits_unit := row.magnitude >= 1 if row.unit == FLAT else is_percentage
		structure[id] = [row.target_side, row.unit, row.stack_policy]
		suite.that(row.display_name != "", "%s has a display name" % id)
		suite.that(fits_unit, "the magnitude of %s fits its unit" % id)
		suite.that(row.duration_settlements in range(1, 100), "%s lasts 1..99 rounds" % id)
		suite.that(row.max_stack in range(1, 17), "the max_stack of %s is within 1..16" % id)
	suite.equal(structure, SHIPPED, "the side, unit and policy of")


static func _errors(suite: SmokeSuite, rows: Array) -> Array:
	var errors := suite.services.config().validate_rows(StatusEffectTable, rows)
	return errors.map(func(it: Diagnostic) -> Array: return [it.category, it.row, it.field])
