class_name SupportPolicyRow
extends Resource
## Says which supports a mode offers, who owns them, and when equipment may change.

enum InventoryScope { UNSET, ACTOR, RUN }
enum EditWindow { OUTSIDE_COMBAT, PREPARATION, COMBAT }
enum RevisionMigration { REJECT, REBIND_COMPATIBLE }

const REQUIRED := ["inventory_scope", "edit_windows", "support_ids"]
const DISTINCT := ["edit_windows", "support_ids", "starting_owned_support_ids"]
const REFERENCES := {
	"support_ids": "SupportTable",
	"starting_owned_support_ids": "SupportTable",
	"starting_support_id": "SupportTable",
}

@export var policy_id: String = ""
@export var inventory_scope: InventoryScope = InventoryScope.UNSET
## Any one of them is enough. Combat is refused.
@export var edit_windows: Array[EditWindow] = []
@export var support_ids: Array[String] = []
@export var starting_owned_support_ids: Array[String] = []
@export var starting_support_id: String = ""
@export var revision_migration: RevisionMigration = RevisionMigration.REJECT
