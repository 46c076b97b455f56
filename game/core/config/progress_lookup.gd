class_name ProgressLookup
extends RefCounted
## Finds the row for a point of the adventure. It rounds up: a gap must never make the game easier.

## The number of the row in its table.
var index: int
## "level" or "depth", whichever had no exact row; empty after an exact hit.
var missing: String


## Null if the game is dying of the request.
static func resolve(
	spec: TableSpec, rows: Array, level: int, depth: int, entity: String
) -> ProgressLookup:
	if level < ProgressRow.FIRST_LEVEL or depth < ProgressRow.ENTRY_DEPTH:
		var request := [spec.name, level, depth]
		Fatal.die("coord_out_of_range", "%s has no level %d, depth %d" % request)
		return null
	if rows.is_empty():
		Fatal.die("empty_table", "%s has no rows to look in" % spec.name)
		return null
	# Each stop is [level, depth, row number].
	var stops: Array[Array] = []
	for row_index: int in rows.size():
		var row: ProgressRow = rows[row_index]
		if entity == (row.get(spec.key[0]) if spec.key else ""):
			stops.append([row.level_index, row.node_depth, row_index])
	if stops.is_empty():
		Fatal.die("dangling_ref", "%s has no %s" % [spec.name, JSON.stringify(entity)])
		return null
	stops.sort()
	var stop := stops[mini(stops.bsearch([level, depth]), stops.size() - 1)]
	var found := ProgressLookup.new()
	found.index = stop[2]
	if stop[0] != level or stop[1] != depth:
		var has_level := stops.any(func(other: Array) -> bool: return other[0] == level)
		found.missing = "depth" if has_level else "level"
	return found
