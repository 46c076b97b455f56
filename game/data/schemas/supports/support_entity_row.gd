class_name SupportEntityRow
extends Resource
## Describes anything that fights.

## Says how other sides may aim at an entity. Its own side always may.
## An AI picks a spared one only if the action has no other target.
enum Targeting { OPEN, SPARED, IMMUNE }

const DISTINCT := ["ability_ids", "gambit_ids"]
const REFERENCES := {"ability_ids": "SupportActionTable", "gambit_ids": "SupportGambitTable"}

@export var entity_id: String = ""
@export_range(1, 9999) var max_hp: int = 1
@export var ability_ids: Array[String] = []
## These serve an AI controller that brings none of its own.
@export var gambit_ids: Array[String] = []
@export var targeting: Targeting = Targeting.OPEN
