class_name DuelHand
extends RefCounted
## Slots count from 1. A card stays in its slot until it is played or discarded.

## An empty slot holds null.
var slots: Dictionary[int, DuelCard] = {}

var _deck: DuelDeck


func _init(size: int, deck: DuelDeck) -> void:
	_deck = deck
	for slot: int in range(1, size + 1):
		slots[slot] = null


func remove(slot: int) -> void:
	slots[slot] = null


func discard_above(last_kept: int) -> void:
	for slot: int in slots:
		if slot > last_kept:
			remove(slot)


## Draws into the lowest empty slots. What does not fit stays in the deck.
func draw(wanted: int) -> void:
	_fill(_empty_slots().slice(0, wanted))


func refill(last_slot: int) -> void:
	_fill(_empty_slots().filter(func(slot: int) -> bool: return slot <= last_slot))


func count() -> int:
	return slots.size() - _empty_slots().size()


func view() -> Array:
	return slots.values().map(func(card: DuelCard) -> Variant: return card.view() if card else null)


func _empty_slots() -> Array[int]:
	return slots.keys().filter(func(slot: int) -> bool: return slots[slot] == null)


func _fill(empty: Array[int]) -> void:
	var cards := _deck.draw(empty.size())
	for index: int in cards.size():
		slots[empty[index]] = cards[index]
