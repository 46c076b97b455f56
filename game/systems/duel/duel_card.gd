class_name DuelCard
extends RefCounted
## Holds one card, which never changes once it is made.

## These stand in the order in which a roll picks them.
const CARD_TYPES: Array[String] = ["attack", "skill", "energy"]
const FIELDS: Array[String] = ["type", "points"]

var type: String
var points: int


func _init(card_type: String, card_points: int) -> void:
	type = card_type
	points = card_points


## Returns the card, or null unless it has exactly the two fields and a deck could have rolled it.
static func parse(given: Variant, max_points: int) -> DuelCard:
	if given is not Dictionary or given.size() != FIELDS.size() or not given.has_all(FIELDS):
		return null
	var kind: Variant = given["type"]
	var worth: Variant = given["points"]
	if not ((kind is String or kind is StringName) and kind in CARD_TYPES):
		return null
	if worth is not int or worth < 1 or worth > max_points:
		return null
	return DuelCard.new(kind, worth)


func view() -> Dictionary:
	return {"type": type, "points": points}
