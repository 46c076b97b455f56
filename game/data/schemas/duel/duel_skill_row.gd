class_name DuelSkillRow
extends Resource
## Says what one tier of a character's skill costs and does. An effect of 0 is absent.

enum Tier { UNSET, NORMAL, ENHANCED, LIBERATION }

const TIER_NAMES: Dictionary[Tier, String] = {
	Tier.NORMAL: "normal",
	Tier.ENHANCED: "enhanced",
	Tier.LIBERATION: "liberation",
}
const REQUIRED := ["tier"]
const REFERENCES := {"character_id": "DuelCharacterTable"}

@export var character_id: String = ""
@export var tier: Tier = Tier.UNSET
## This is 0 for a liberation, which costs its character's threshold.
@export_range(0, 9999) var energy_cost: int = 0
@export_range(0, 9999) var heal: int = 0
@export_range(0, 9999) var energy: int = 0
@export_range(0, 9999) var cards: int = 0
@export_range(0, 9999) var damage: int = 0
## The event of the skill carries it, unless it is empty.
@export_multiline var description: String = ""
