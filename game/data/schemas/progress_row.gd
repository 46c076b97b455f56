class_name ProgressRow
extends Resource
## Rows that grow with the adventure extend this. Both coordinates join the table's key.

const FIRST_LEVEL := 1
const ENTRY_DEPTH := 0

@export_range(FIRST_LEVEL, 99, 1, "or_greater") var level_index: int = FIRST_LEVEL
@export_range(ENTRY_DEPTH, 99, 1, "or_greater") var node_depth: int = ENTRY_DEPTH
