"""Declares the shapes of commands, events, journals and snapshots.

Players keep snapshots. A change to any of these shapes needs a new FORMAT, and a way to open the old.
"""

from gdrules.results import Plain
from gdrules.shapes import ANY_KEY, BY_TYPE, Scalar

FORMAT = 2

ID, ID_OR_NULL, INTEGER, FLAG = Scalar.ID, Scalar.ID_OR_NULL, Scalar.INTEGER, Scalar.FLAG

PARTICIPANT: Plain = {
    "id": ID,
    "entityDefinitionId": ID,
    "side": ID,
    "controller": {
        "kind": ("Player", "AI"),
        "policyId?": ("gambit",),
        "decisionIds?": [ID],
        "cadence?": {"anchorActorId": ID, "every": INTEGER},
    },
    "countsForOutcome?": FLAG,
}
SELECTION: Plain = {"actorId": ID, "supportId": ID_OR_NULL, "routineId": ID_OR_NULL}
OUTCOME: Plain = {"result": ("won", "abandoned"), "side?": ID, "winnerIds": [ID]}

_ARGUMENTS: dict[str, Plain] = {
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
COMMAND: Plain = {
    BY_TYPE: {kind: {"commandId": ID, "expectedVersion": INTEGER} | rest for kind, rest in _ARGUMENTS.items()}
}

EVENT: Plain = {
    BY_TYPE: {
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
}

ENCOUNTER: Plain = {
    "revision": INTEGER,
    "participants": [PARTICIPANT | {"hp": INTEGER, "block": INTEGER}],
    "activation": {
        "activeId?": ID,
        "delays?": {ANY_KEY: INTEGER},
        "cadence?": {"completed": {ANY_KEY: INTEGER}, "acknowledged": {ANY_KEY: INTEGER}},
    },
    "supportComposition?": {
        "actorId": ID,
        "supportId": ID,
        "routineId": ID,
        "participantId": ID,
        "revision": INTEGER,
    },
    "outcome?": OUTCOME,
}

STATE: Plain = {
    "version": INTEGER,
    "revision": INTEGER,
    "actorId": ID,
    "preparing": FLAG,
    "loadout?": {
        "actorIds": [ID],
        "inventories": {ANY_KEY: [ID]},
        "equipment": {ANY_KEY: {"supportId": ID, "routineId": ID}},
    },
    "encounters": [ENCOUNTER],
}

JOURNAL: Plain = {
    "modeId": ID,
    "actorId": ID,
    "revision": INTEGER,
    "entries": [{"command": COMMAND, "events": [EVENT]}],
    # Format 1 has neither of these.
    "contents?": [{"revision": INTEGER, "sha256": ID}],
    "base?": STATE,
}

SNAPSHOT: Plain = {"format": INTEGER, "checksum": ID, **STATE, "journal": JOURNAL}
