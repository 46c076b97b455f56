class_name InnStateRow
extends Resource
## Any one of its tags selects a state, unless one of a higher priority is selected too.

const DISTINCT := ["tags"]

@export var state_id: String = ""
@export var priority: int = 0
@export var tags: Array[String] = []
