class_name ProgressLookup
extends RefCounted
## Finds the row for a point of the adventure. It rounds up: a gap must never make the game easier.

## This is the number of the row in its table.
var index: int
## This is "level" or "depth", whichever had no exact row, or else empty.
var missing: String


## Returns null if the request is impossible, which ends the game.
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
	# Each point is [level, depth, row number].
	var points: Array[Array] = []
	for row_index: int in rows.size():
		var row: ProgressRow = rows[row_index]
		if entity == (row.get(spec.key[0]) if spec.key else ""):
			points.append([row.level_index, row.node_depth, row_index])
	if points.is_empty():
		Fatal.die("dangling_ref", "%s has no %s" % [spec.name, JSON.stringify(entity)])
		return null
	points.sort()
	var point := points[mini(points.bsearch([level, depth]), points.size() - 1)]
	var found := ProgressLookup.new()
	found.index = point[2]
	if point[0] != level or point[1] != depth:
		var has_level := points.any(func(other: Array) -> bool: return other[0] == level)
		found.missing = "depth" if has_level else "level"
	return found
