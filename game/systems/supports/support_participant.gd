class_name SupportParticipant
extends RefCounted
## Holds one fighter of an encounter. A support is a fighter like any other.

var id: String
var entity_id: String
var side: String
var is_ai: bool
var decision_ids: Array[String] = []
## This is null for a participant who gets every turn.
var cadence: Cadence
var counts_for_outcome: bool
var hp: int
var block: int


class Cadence:
	var anchor_actor_id: String
	var every: int

	func _init(anchor: String, interval: int) -> void:
		anchor_actor_id = anchor
		every = interval


## Reads an entry of a roster or a snapshot. Only a snapshot has hp and block.
static func from_plain(plain: Dictionary) -> SupportParticipant:
	var controller: Dictionary = plain["controller"]
	var participant := SupportParticipant.new()
	participant.id = plain["id"]
	participant.entity_id = plain["entityDefinitionId"]
	participant.side = plain["side"]
	participant.is_ai = controller["kind"] == "AI"
	participant.decision_ids.assign(controller.get("decisionIds", []))
	if "cadence" in controller:
		var given: Dictionary = controller["cadence"]
		participant.cadence = Cadence.new(given["anchorActorId"], given["every"])
	participant.counts_for_outcome = plain.get("countsForOutcome", true)
	participant.hp = plain.get("hp", 0)
	participant.block = plain.get("block", 0)
	return participant


func to_plain() -> Dictionary:
	var controller := {"kind": "AI" if is_ai else "Player"}
	if decision_ids:
		controller["decisionIds"] = decision_ids.duplicate()
	if cadence:
		controller["cadence"] = {"anchorActorId": cadence.anchor_actor_id, "every": cadence.every}
	var plain := {
		"id": id,
		"entityDefinitionId": entity_id,
		"side": side,
		"controller": controller,
		"hp": hp,
		"block": block,
	}
	if not counts_for_outcome:
		plain["countsForOutcome"] = false
	return plain


func is_alive() -> bool:
	return hp > 0
