class_name EffectPoolRow
extends Resource
## Names the figure of a settlement that a status effect adds to.

enum Pool { HERO_DAMAGE, DAMAGE_TAKEN, ENEMY_DAMAGE }

const REFERENCES := {"effect_id": "StatusEffectTable"}
const REQUIRED := ["effect_id"]

@export var effect_id: String = ""
@export var pool: Pool = Pool.HERO_DAMAGE
