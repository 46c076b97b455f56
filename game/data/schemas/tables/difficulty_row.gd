class_name DifficultyRow
extends ProgressRow
## Gives the factor on enemy figures at one point of the adventure.

@export_range(0, 99, 0.01) var multiplier: float = 1.0
