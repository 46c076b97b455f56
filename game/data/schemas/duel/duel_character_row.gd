class_name DuelCharacterRow
extends Resource
## A character liberates by hand, for its threshold in energy, or else intercepts its second death.

@export var character_id: String = ""
@export var display_name: String = ""
@export_range(1, 9999) var max_hp: int = 1
## This is added to the attack of a round, never to skills.
@export_range(0, 9999) var attack_bonus: int = 0
## This is taken off damage of every kind.
@export_range(0, 9999) var damage_reduction: int = 0
@export var manual_liberation: bool = false
## Only a manual liberation reads it.
@export_range(0, 9999) var liberation_threshold: int = 0
@export var intercepts_death: bool = false
