class_name SupportModeRow
extends Resource
## Describes a way to play. Without a policy it has no inventory and no supports.

const REFERENCES := {"support_loadout_policy_id": "SupportPolicyTable"}

@export var mode_id: String = ""
@export var support_loadout_policy_id: String = ""
