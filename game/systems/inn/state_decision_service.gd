class_name StateDecisionService
extends RefCounted
## Decides the inn's state. It sees tags and nothing else: no value, no buff and no event.

var _tagged: Array[InnStateRow] = []
var _fallback: InnStateRow


func _init(states: Array) -> void:
	_tagged.append_array(states)
	_tagged.sort_custom(_outranks)
	_fallback = _tagged.pop_back()


func decide(tags: Array[String]) -> String:
	for state: InnStateRow in _tagged:
		if state.tags.any(func(tag: String) -> bool: return tag in tags):
			return state.state_id
	return _fallback.state_id


static func _outranks(state: InnStateRow, other: InnStateRow) -> bool:
	return state.priority > other.priority
