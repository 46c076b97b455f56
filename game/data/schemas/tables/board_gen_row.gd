class_name BoardGenRow
extends ProgressRow
## Says how boards are generated at one point of the adventure.

@export_range(1, 99) var width: int = 1
@export_range(1, 99) var height: int = 1
@export_range(0, 1, 0.01) var mine_density: float = 0.0
@export_range(0, 1, 0.01) var deducible_rate: float = 0.0
