class_name DuelDeck
extends RefCounted
## Deals its scripted cards first, and random ones for ever after.

var _scripted: Array[DuelCard]
var _max_points: int
var _rng: RandomService


func _init(scripted: Array[DuelCard], max_points: int, rng: RandomService) -> void:
	_scripted = scripted
	_max_points = max_points
	_rng = rng


## One batch takes one generator, and none if the script covers it.
## It comes up short only if the game is dying for want of a seed.
func draw(count: int) -> Array[DuelCard]:
	var cards: Array[DuelCard] = _scripted.slice(0, count)
	_scripted = _scripted.slice(count)
	if cards.size() < count:
		var generator := _rng.take("card_draw")
		while generator and cards.size() < count:
			cards.append(_roll(generator))
	return cards


func _roll(generator: RandomNumberGenerator) -> DuelCard:
	var kind := DuelCard.CARD_TYPES[generator.randi_range(0, DuelCard.CARD_TYPES.size() - 1)]
	return DuelCard.new(kind, generator.randi_range(1, _max_points))
