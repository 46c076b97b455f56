class_name SettlementRow
extends Resource
## Says how a round is settled.

enum Segment { GRANT, HERO_ATTACK, ENEMY_ATTACK, DECAY }

@export var segments: Array[Segment] = []
@export_range(1, 999) var reference_exposure: int = 1
@export_range(1, 9999) var damage_cap: int = 1
## This gives the damage in percent, for each attacker's armor class against each defender's.
@export_range(0, 999) var counter_matrix: Array[int] = []
@export var armor_roll_stream: String = ""
@export var effect_pools: Array[EffectPoolRow] = []
