class_name StatusEffectRow
extends Resource
## Describes a buff or debuff: its strength, how long it lasts, and what a second grant does.

enum TargetSide { HERO, ENEMY }
enum Unit { PERCENT, FLAT }
enum StackPolicy { STACK, REFRESH, INDEPENDENT }

@export var effect_id: String = ""
@export var display_name: String = ""
@export var target_side: TargetSide = TargetSide.HERO
## A percentage is from -100 to 100 and not 0. A flat amount is at least 1.
@export var magnitude: int = 0
@export var unit: Unit = Unit.PERCENT
@export_range(1, 99) var duration_settlements: int = 1
@export var stack_policy: StackPolicy = StackPolicy.STACK
## Only the stack policy reads it.
@export_range(1, 16) var max_stack: int = 1
