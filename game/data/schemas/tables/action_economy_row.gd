class_name ActionEconomyRow
extends Resource
## Gives the action points of a round, and what they buy.

@export_range(1, 99) var ap_per_round: int = 1
@export_range(0, 99) var dig_cost: int = 0
@export_range(0, 99) var flag_cost: int = 0
@export_range(0, 99) var stop_threshold: int = 0
@export_range(0, 99) var refresh_threshold: int = 0
