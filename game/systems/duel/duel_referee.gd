class_name DuelReferee
extends RefCounted
## Provides the calls through which two seats play a match. A move returns {ok, error, events}.
##
## Each is judged in full before anything changes. A refused one draws no random number, and leaves
## one diagnostic with the ConfigDB.

const SEATS: Array[int] = [0, 1]
const PLAYED_TYPES: Array[String] = ["attack", "energy"]

var _config: ConfigDatabase
var _rng: RandomService
var _match: DuelMatch


func _init(config: ConfigDatabase, rng: RandomService) -> void:
	_config = config
	_rng = rng


## Replaces any match. `decks` has an array of {type, points} per seat, dealt before random cards.
func new_match(ids: Array, decks: Variant = null) -> Dictionary:
	var scripts: Variant = [[], []] if decks == null else decks
	var refusal := _check_characters(ids)
	if refusal == null:
		refusal = _check_scripts(scripts)
	if refusal:
		return _refuse(refusal)
	var fighters: Array[DuelFighter] = []
	for seat: int in SEATS:
		fighters.append(_new_fighter(seat, _character(ids[seat]), scripts[seat]))
	_match = DuelMatch.new(_rules(), fighters)
	return _accept()


## Spends an energy card, or commits an attack card in place of any earlier one.
func play_card(seat: int, slot: int) -> Dictionary:
	var refusal := _check_card(seat, slot, PLAYED_TYPES)
	if refusal:
		return _refuse(refusal)
	var fighter := _match.fighters[seat]
	_match.play_card(fighter, slot, fighter.hand.slots[slot])
	return _accept()


func use_skill(seat: int, slot: int) -> Dictionary:
	var refusal := _check_skill(seat, slot)
	if refusal:
		return _refuse(refusal)
	var fighter := _match.fighters[seat]
	_match.use_skill(fighter, slot, fighter.skill_for(fighter.hand.slots[slot]))
	return _accept()


func liberate(seat: int) -> Dictionary:
	var refusal := _check_liberation(seat)
	if refusal:
		return _refuse(refusal)
	_match.liberate(_match.fighters[seat])
	return _accept()


func end_round() -> Dictionary:
	var refusal := _check_running()
	if refusal:
		return _refuse(refusal)
	_match.end_round()
	return _accept()


## Returns a copy of what that seat may know.
## It is empty for any other number, and before the first match.
func view(seat: int) -> Dictionary:
	if _match == null or seat not in SEATS:
		return {}
	return _match.view(_match.fighters[seat])


## Lists each move that would be accepted now, as {move, slot?}. It leaves no diagnostic.
func legal_moves(seat: int) -> Array[Dictionary]:
	var moves: Array[Dictionary] = []
	if _check_seat(seat):
		return moves
	for slot: int in _match.fighters[seat].hand.slots:
		if _check_card(seat, slot, PLAYED_TYPES) == null:
			moves.append({"move": "play_card", "slot": slot})
		elif _check_skill(seat, slot) == null:
			moves.append({"move": "use_skill", "slot": slot})
	if _check_liberation(seat) == null:
		moves.append({"move": "liberate"})
	moves.append({"move": "end_round"})
	return moves


func _check_running() -> Refusal:
	if _match == null or _match.winner:
		return Refusal.new("game_over", "no match is under way")
	return null


func _check_seat(seat: int) -> Refusal:
	var refusal := _check_running()
	if refusal == null and seat not in SEATS:
		return Refusal.new("bad_seat", "there is no seat %d" % seat)
	return refusal


func _check_card(seat: int, slot: int, types: Array[String]) -> Refusal:
	var refusal := _check_seat(seat)
	if refusal:
		return refusal
	var slots := _match.fighters[seat].hand.slots
	if slot not in slots:
		return Refusal.new("bad_slot", "there is no slot %d" % slot)
	if slots[slot] == null:
		return Refusal.new("no_card", "slot %d of seat %d is empty" % [slot, seat])
	if slots[slot].type not in types:
		var wanted := " or ".join(types)
		return Refusal.new("wrong_card_type", "the card in slot %d is not %s" % [slot, wanted])
	return null


func _check_skill(seat: int, slot: int) -> Refusal:
	var refusal := _check_card(seat, slot, ["skill"])
	if refusal:
		return refusal
	var fighter := _match.fighters[seat]
	return _check_energy(fighter, fighter.skill_for(fighter.hand.slots[slot]).energy_cost)


func _check_liberation(seat: int) -> Refusal:
	var refusal := _check_seat(seat)
	if refusal:
		return refusal
	var fighter := _match.fighters[seat]
	if not fighter.character.manual_liberation:
		return Refusal.new("auto_only", "seat %d liberates only by intercepting its death" % seat)
	if fighter.liberation_used:
		return Refusal.new("already_used", "seat %d has liberated in this match" % seat)
	return _check_energy(fighter, fighter.character.liberation_threshold)


func _check_energy(fighter: DuelFighter, cost: int) -> Refusal:
	if fighter.energy < cost:
		var reason := "seat %d has %d energy, not %d" % [fighter.seat, fighter.energy, cost]
		return Refusal.new("no_energy", reason)
	return null


func _check_characters(ids: Array) -> Refusal:
	if ids.size() != SEATS.size():
		var reason := "each seat needs one character, but %d came" % ids.size()
		return Refusal.new("unknown_character", reason)
	for character_id: Variant in ids:
		if _character(character_id) == null:
			return Refusal.new("unknown_character", 'there is no character "%s"' % [character_id])
	return null


func _check_scripts(decks: Variant) -> Refusal:
	var is_array := func(deck: Variant) -> bool: return deck is Array
	if decks is not Array or decks.size() != SEATS.size() or not decks.all(is_array):
		return Refusal.new("bad_seat", "the decks must be one array for each seat")
	for deck: Array in decks:
		for given: Variant in deck:
			if _scripted_card(given) == null:
				return Refusal.new("no_card", "%s is not a card" % [given])
	return null


func _character(character_id: Variant) -> DuelCharacterRow:
	return _config.find(DuelCharacterTable, character_id)


func _rules() -> DuelRulesRow:
	return _config.single(DuelRulesTable)


func _scripted_card(given: Variant) -> DuelCard:
	return DuelCard.parse(given, _rules().max_points)


func _new_fighter(seat: int, character: DuelCharacterRow, script: Array) -> DuelFighter:
	var rules := _rules()
	var skills: Dictionary[DuelSkillRow.Tier, DuelSkillRow] = {}
	for tier: DuelSkillRow.Tier in DuelSkillRow.TIER_NAMES:
		skills[tier] = _config.find(DuelSkillTable, [character.character_id, tier])
	var cards: Array[DuelCard] = []
	cards.assign(script.map(_scripted_card))
	var hand := DuelHand.new(rules.hand_slots, DuelDeck.new(cards, rules.max_points, _rng))
	return DuelFighter.new(seat, character, skills, rules, hand)


func _accept() -> Dictionary:
	return Results.accepted({"events": _match.take_events()})


func _refuse(refusal: Refusal) -> Dictionary:
	return Results.refused(refusal, _config, {"events": []})
