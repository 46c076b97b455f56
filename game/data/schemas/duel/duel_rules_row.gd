class_name DuelRulesRow
extends Resource
## Gives the figures that are the same for every character.

@export_range(0, 9999) var start_energy: int = 0
@export_range(1, 9999) var max_energy: int = 1
@export_range(1, 99) var hand_slots: int = 1
## This many of the lowest slots keep their cards between rounds.
@export_range(1, 99) var safe_slots: int = 1
@export_range(1, 99) var max_points: int = 1
## A skill card with at least this many casts the enhanced skill.
@export_range(1, 99) var enhanced_points: int = 1
## Reduction takes no damage below this.
@export_range(0, 9999) var min_damage: int = 0
@export_range(1, 9999) var revival_hp: int = 1
@export_range(0, 9999) var near_death_drain: int = 0
## The attack bonus hurts in a round without an attack card too.
@export var bonus_without_card: bool = false
## Seat 1 attacks though it has just died, so it wins a double knockout.
@export var dead_still_strike: bool = false
@export var phase_events: bool = false
