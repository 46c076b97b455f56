class_name SupportActionRow
extends Resource
## Describes something to do in an activation, for whichever entity has it as an ability.

enum Effect { NONE, DAMAGE, BLOCK }
enum Target { SELF, HOSTILE, ALLY, ALLY_OR_SELF }

@export var action_id: String = ""
@export var effect: Effect = Effect.NONE
@export var target: Target = Target.SELF
@export_range(0, 9999) var amount: int = 0
