class_name HeroRow
extends Resource
## Gives the hero's combat figures.

enum ArmorClass { NONE, LIGHT, HEAVY }

@export_range(1, 9999) var max_hp: int = 1
@export_range(1, 999) var atk: int = 1
@export var armor_class: ArmorClass = ArmorClass.NONE
