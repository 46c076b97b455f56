class_name SupportLoadout
extends RefCounted
## Tracks who owns which supports, and who has one equipped.
##
## An inventory belongs to a holder: an actor or the whole run. Equipment is always an actor's.

const SHARED_HOLDER := "$run"

var content: SupportContent
var policy: SupportPolicyRow
var actor_ids: Array[String] = []
## Each inventory is kept sorted.
var inventories: Dictionary[String, Array] = {}
var equipment: Dictionary[String, Equipment] = {}


class Equipment:
	var support_id: String
	var routine_id: String

	func _init(support: String, routine: String) -> void:
		support_id = support
		routine_id = routine

	func to_plain() -> Dictionary:
		return {"supportId": support_id, "routineId": routine_id}


func _init(pinned: SupportContent, mode_policy: SupportPolicyRow) -> void:
	content = pinned
	policy = mode_policy


func restore(plain: Dictionary) -> void:
	actor_ids.assign(plain["actorIds"])
	inventories.clear()
	for holder_id: String in plain["inventories"]:
		_add_to_inventory(holder_id, plain["inventories"][holder_id])
	equipment.clear()
	for actor_id: String in plain["equipment"]:
		var equipped: Dictionary = plain["equipment"][actor_id]
		equipment[actor_id] = Equipment.new(equipped["supportId"], equipped["routineId"])


func to_plain() -> Dictionary:
	var equipped := {}
	for actor_id: String in equipment:
		equipped[actor_id] = equipment[actor_id].to_plain()
	var owned := inventories.duplicate(true)
	return {"actorIds": actor_ids.duplicate(), "inventories": owned, "equipment": equipped}


func holder(actor_id: String) -> String:
	var is_shared := policy.inventory_scope == SupportPolicyRow.InventoryScope.RUN
	return SHARED_HOLDER if is_shared else actor_id


## Only an actor who is new to the run gets the starting supports.
func enrol(actor_id: String) -> void:
	if actor_id in actor_ids:
		return
	actor_ids.append(actor_id)
	_add_to_inventory(holder(actor_id), policy.starting_owned_support_ids)
	var support: SupportRow = content.supports.get(policy.starting_support_id)
	if support:
		equipment[actor_id] = Equipment.new(support.support_id, support.default_routine_id)


func grant(actor_id: String, support_id: String) -> Refusal:
	if support_id not in policy.support_ids:
		return Refusal.new("unknown_id", 'the policy has no "%s"' % support_id)
	_add_to_inventory(holder(actor_id), [support_id])
	return null


## Returns whether equipment may change, given that no encounter is under way.
func is_editable(preparing: bool) -> bool:
	if SupportPolicyRow.EditWindow.OUTSIDE_COMBAT in policy.edit_windows:
		return true
	return preparing and SupportPolicyRow.EditWindow.PREPARATION in policy.edit_windows


## Each of the two ids is a string or null.
func equip(actor_id: String, support_id: Variant, routine_id: Variant) -> Refusal:
	if support_id == null and routine_id == null:
		equipment.erase(actor_id)
		return null
	if support_id == null or routine_id == null:
		return Refusal.new("bad_selection", "name a support and a routine, or neither")
	var refusal := _check_selection(actor_id, support_id, routine_id)
	if refusal == null:
		equipment[actor_id] = Equipment.new(support_id, routine_id)
	return refusal


## Moves to another revision, in which the run's mode has `target_policy`.
func rebind(target: SupportContent, target_policy: SupportPolicyRow) -> Refusal:
	if policy.revision_migration != SupportPolicyRow.RevisionMigration.REBIND_COMPATIBLE:
		var reason := 'the policy "%s" allows no migration' % policy.policy_id
		return Refusal.new("revision_locked", reason)
	if (
		target_policy == null
		or target_policy.policy_id != policy.policy_id
		or target_policy.inventory_scope != policy.inventory_scope
	):
		return Refusal.new("incompatible", "the mode has another policy or scope there")
	if not fits(target, target_policy):
		var reason := "an owned support or its routine is invalid there"
		return Refusal.new("incompatible", reason)
	content = target
	policy = target_policy
	return null


## Returns whether all that anyone owns or has equipped is valid under that policy.
func fits(target: SupportContent, target_policy: SupportPolicyRow) -> bool:
	for owned: Array in inventories.values():
		if not owned.all(func(id: String) -> bool: return id in target_policy.support_ids):
			return false
	for equipped: Equipment in equipment.values():
		if equipped.support_id not in target_policy.support_ids:
			return false
		if equipped.routine_id not in target.supports[equipped.support_id].routine_ids:
			return false
	return true


func _check_selection(actor_id: String, support_id: String, routine_id: String) -> Refusal:
	if support_id not in content.supports:
		return Refusal.new("unknown_id", 'there is no support "%s"' % support_id)
	if routine_id not in content.routines:
		return Refusal.new("unknown_id", 'there is no routine "%s"' % routine_id)
	if support_id not in inventories.get(holder(actor_id), []):
		return Refusal.new("not_owned", '"%s" is not in the inventory' % support_id)
	if routine_id not in content.supports[support_id].routine_ids:
		var reason := '"%s" has no "%s"' % [support_id, routine_id]
		return Refusal.new("routine_not_allowed", reason)
	return null


func _add_to_inventory(holder_id: String, support_ids: Array) -> void:
	var owned: Array = inventories.get_or_add(holder_id, [])
	for support_id: String in support_ids:
		if support_id not in owned:
			owned.append(support_id)
	owned.sort()
