class_name DuelMatch
extends RefCounted
## Carries out each move, once the referee has allowed it.
##
## Characters only describe effects. They are applied here, and all damage takes one path.

var fighters: Array[DuelFighter]
var winner: DuelFighter

var _rules: DuelRulesRow
var _round := 0
var _events: Array[Dictionary] = []


func _init(rules: DuelRulesRow, seated: Array[DuelFighter]) -> void:
	_rules = rules
	fighters = seated
	_begin_round()


func play_card(fighter: DuelFighter, slot: int, card: DuelCard) -> void:
	fighter.hand.remove(slot)
	if card.type == "energy":
		fighter.gain_energy(card.points)
	else:
		fighter.attack = card


func use_skill(fighter: DuelFighter, slot: int, skill: DuelSkillRow) -> void:
	fighter.hand.remove(slot)
	fighter.energy -= skill.energy_cost
	_announce("skill_used", fighter, skill, {"tier": DuelSkillRow.TIER_NAMES[skill.tier]})
	_apply_skill(fighter, skill)


func liberate(fighter: DuelFighter) -> void:
	fighter.energy -= fighter.character.liberation_threshold
	_apply_liberation(fighter)


## A death ends the round where it stands, unless the dead still strike.
func end_round() -> void:
	_enter_phase("combat")
	for fighter: DuelFighter in fighters:
		if winner == null or _rules.dead_still_strike:
			_resolve_attack(fighter)
	if winner:
		return
	_enter_phase("cleanup")
	for fighter: DuelFighter in fighters:
		if fighter.near_death:
			_deal_damage(fighter, _rules.near_death_drain)
		if winner:
			return
		fighter.hand.discard_above(_rules.safe_slots)
	_begin_round()


## Returns what has happened since the last call. Both seats may be shown all of it.
func take_events() -> Array[Dictionary]:
	# The winner is named only now, because a strike of the dead can still change it.
	if winner:
		_add_event("game_over", {"winner": winner.seat})
	var events := _events
	_events = []
	return events


func view(fighter: DuelFighter) -> Dictionary:
	return {
		"round": _round,
		"winner": winner.seat if winner else null,
		"me": fighter.own_view(),
		"opponent": _opponent(fighter).public_view(),
	}


func _resolve_attack(fighter: DuelFighter) -> void:
	var card := fighter.attack
	fighter.attack = null
	if card or _rules.bonus_without_card:
		_deal_damage(_opponent(fighter), fighter.modify_outgoing(card.points if card else 0))


func _begin_round() -> void:
	_round += 1
	_enter_phase("draw")
	for fighter: DuelFighter in fighters:
		fighter.hand.refill(_rules.safe_slots if fighter.near_death else _rules.hand_slots)
	_enter_phase("action")


func _enter_phase(phase: String) -> void:
	if _rules.phase_events:
		_add_event("phase", {"round": _round, "phase": phase})


## Using a skill of any tier shows who the fighter is.
func _announce(
	kind: String, fighter: DuelFighter, skill: DuelSkillRow, details: Dictionary = {}
) -> void:
	fighter.revealed = true
	var user := {"seat": fighter.seat, "character": fighter.character.character_id}
	var described := {"description": skill.description} if skill.description else {}
	_add_event(kind, user.merged(details).merged(described))


func _apply_liberation(fighter: DuelFighter) -> void:
	fighter.liberation_used = true
	var skill := fighter.skills[DuelSkillRow.Tier.LIBERATION]
	_announce("liberation", fighter, skill)
	_apply_skill(fighter, skill)


## Damage comes last, because it may end the match.
func _apply_skill(fighter: DuelFighter, skill: DuelSkillRow) -> void:
	fighter.heal(skill.heal)
	fighter.gain_energy(skill.energy)
	fighter.hand.draw(skill.cards)
	_deal_damage(_opponent(fighter), skill.damage)


func _deal_damage(target: DuelFighter, raw: int) -> void:
	if raw == 0:
		return
	var final := target.modify_incoming(raw)
	target.hp = maxi(target.hp - final, 0)
	_add_event("damage", {"seat": target.seat, "raw": raw, "final": final, "hp_after": target.hp})
	if target.hp == 0:
		_fall(target)


func _fall(fighter: DuelFighter) -> void:
	if not fighter.near_death:
		fighter.near_death = true
		fighter.hp = _rules.revival_hp
		_add_event("near_death", {"seat": fighter.seat, "hp_after": fighter.hp})
	elif fighter.can_intercept():
		fighter.hp = _rules.revival_hp
		_apply_liberation(fighter)
	else:
		winner = _opponent(fighter)


func _opponent(fighter: DuelFighter) -> DuelFighter:
	return fighters[1 - fighter.seat]


func _add_event(kind: String, details: Dictionary) -> void:
	_events.append({"type": kind}.merged(details))
