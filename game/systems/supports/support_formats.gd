class_name SupportFormats
extends RefCounted
## Declares the shapes of commands, events, journals and snapshots, for a [ShapeReader].
##
## Players keep snapshots. A change to any shape needs a new FORMAT, and a way to open the old.

const FORMAT := 2

const ID := ShapeReader.Scalar.ID
const ID_OR_NULL := ShapeReader.Scalar.ID_OR_NULL
const INTEGER := ShapeReader.Scalar.INTEGER
const FLAG := ShapeReader.Scalar.FLAG
const ANY_KEY := ShapeReader.ANY_KEY
const BY_TYPE := ShapeReader.BY_TYPE

const CADENCE := {"anchorActorId": ID, "every": INTEGER}
const CONTROLLER := {
	"kind": "Player|AI", "policyId?": "gambit", "decisionIds?": [ID], "cadence?": CADENCE
}
const PARTICIPANT := {
	"id": ID,
	"entityDefinitionId": ID,
	"side": ID,
	"controller": CONTROLLER,
	"countsForOutcome?": FLAG,
}
const SELECTION := {"actorId": ID, "supportId": ID_OR_NULL, "routineId": ID_OR_NULL}
const OUTCOME := {"result": "won|abandoned", "side?": ID, "winnerIds": [ID]}

const ARGUMENTS := {
	"EQUIP_SUPPORT": SELECTION,
	"GRANT": {"supportId": ID},
	"SWITCH_ACTOR": {"actorId": ID},
	"SET_PREPARATION": {"open": FLAG},
	"CHANGE_REVISION": {"revision": INTEGER},
	"START_ENCOUNTER": {"participants": [PARTICIPANT]},
	"ACT": {"actionId": ID, "targetId?": ID},
	"END_ACTIVATION": {},
	"STEP_AI": {},
	"DELAY": {"id": ID, "turns": INTEGER},
	"ABANDON": {},
}
const EVENTS := {
	"equipped": SELECTION,
	"granted": {"holderId": ID, "supportId": ID},
	"actor_switched": {"actorId": ID},
	"preparation_set": {"open": FLAG},
	"revision_changed": {"revision": INTEGER},
	"encounter_started": {"participantIds": [ID]},
	"activation_started": {"id": ID},
	"acted": {"id": ID, "actionId": ID, "targetId": ID, "hp": INTEGER, "block": INTEGER},
	"defeated": {"id": ID},
	"activation_completed": {"id": ID},
	"delayed": {"id": ID, "turns": INTEGER},
	"turns_forfeited": {"id": ID, "turns": INTEGER},
	"encounter_ended": OUTCOME,
}

const COUNTS := {ANY_KEY: INTEGER}
const ACTIVATION := {
	"activeId?": ID, "delays?": COUNTS, "cadence?": {"completed": COUNTS, "acknowledged": COUNTS}
}
const COMPOSITION := {
	"actorId": ID, "supportId": ID, "routineId": ID, "participantId": ID, "revision": INTEGER
}
const LOADOUT := {
	"actorIds": [ID],
	"inventories": {ANY_KEY: [ID]},
	"equipment": {ANY_KEY: {"supportId": ID, "routineId": ID}},
}

static var command := _command()
static var encounter := {
	"revision": INTEGER,
	"participants": [PARTICIPANT.merged({"hp": INTEGER, "block": INTEGER})],
	"activation": ACTIVATION,
	"supportComposition?": COMPOSITION,
	"outcome?": OUTCOME,
}
static var state := {
	"version": INTEGER,
	"revision": INTEGER,
	"actorId": ID,
	"preparing": FLAG,
	"loadout?": LOADOUT,
	"encounters": [encounter],
}
static var journal := {
	"modeId": ID,
	"actorId": ID,
	"revision": INTEGER,
	"entries": [{"command": command, "events": [{BY_TYPE: EVENTS}]}],
	# Format 1 has neither of these.
	"contents?": [{"revision": INTEGER, "sha256": ID}],
	"base?": state,
}
static var snapshot := {"format": INTEGER, "checksum": ID, "journal": journal}.merged(state)


static func _command() -> Dictionary:
	var records := {}
	for kind: String in ARGUMENTS:
		records[kind] = {"commandId": ID, "expectedVersion": INTEGER}.merged(ARGUMENTS[kind])
	return {BY_TYPE: records}
