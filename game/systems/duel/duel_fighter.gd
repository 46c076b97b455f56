class_name DuelFighter
extends RefCounted
## Holds one seat of a match: a character, and all that has happened to it.
##
## It keeps the rows that it began with, so new tables never change a match under way.

const HIDDEN := "???"

var seat: int
var character: DuelCharacterRow
var skills: Dictionary[DuelSkillRow.Tier, DuelSkillRow]
var hand: DuelHand
var hp: int
var energy: int
## This card stays committed until the round ends.
var attack: DuelCard
var near_death := false
var liberation_used := false
var revealed := false

var _rules: DuelRulesRow


func _init(
	own_seat: int,
	row: DuelCharacterRow,
	own_skills: Dictionary[DuelSkillRow.Tier, DuelSkillRow],
	rules: DuelRulesRow,
	own_hand: DuelHand
) -> void:
	seat = own_seat
	character = row
	skills = own_skills
	hand = own_hand
	hp = row.max_hp
	energy = rules.start_energy
	_rules = rules


## The card's points decide the tier. No caller can ask for one.
func skill_for(card: DuelCard) -> DuelSkillRow:
	var is_enhanced := card.points >= _rules.enhanced_points
	return skills[DuelSkillRow.Tier.ENHANCED if is_enhanced else DuelSkillRow.Tier.NORMAL]


func heal(amount: int) -> void:
	hp = mini(hp + amount, character.max_hp)


func gain_energy(amount: int) -> void:
	energy = mini(energy + amount, _rules.max_energy)


## Adds the attacker's bonus, which skills never get.
func modify_outgoing(points: int) -> int:
	return points + character.attack_bonus


## Reduces damage of every kind. The floor limits the reduction, and never raises the damage.
func modify_incoming(damage: int) -> int:
	return maxi(damage - character.damage_reduction, mini(damage, _rules.min_damage))


func can_intercept() -> bool:
	return character.intercepts_death and not liberation_used


## Returns all that the opponent may know.
func public_view() -> Dictionary:
	return {
		"character": character.character_id if revealed else HIDDEN,
		"hp": hp,
		"energy": energy,
		"near_death": near_death,
		"liberation_used": liberation_used,
		"hand_count": hand.count(),
	}


func own_view() -> Dictionary:
	var private := {
		"character": character.character_id,
		"max_hp": character.max_hp,
		"revealed": revealed,
		"hand": hand.view(),
		"attack": attack.view() if attack else null,
	}
	return public_view().merged(private, true)
