class_name Refusal
extends RefCounted
## Says why a rule refused.
## Whatever can refuse returns one before it changes anything, or else null.

var code: String
var reason: String


func _init(error_code: String, why: String) -> void:
	code = error_code
	reason = why
