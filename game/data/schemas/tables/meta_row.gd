class_name MetaRow
extends Resource
## Gives one figure of the progress that outlasts an adventure.

enum Family { FORGING, BOSS_KEYSTONE, WORKSHOP_THRESHOLD, EXCHANGE_RATE, ATTUNEMENT_UPGRADE }

@export var meta_id: String = ""
@export var family: Family = Family.FORGING
@export_range(0, 9999) var value: int = 0
