"""Holds the steps that the support checks are written in. Each makes its calls and asserts their results."""

from functools import partial
from typing import Any, Self

from gdrules.results import Plain
from gdrules.smoke.steps import check_refusal
from gdsmoke.script import Case

SUPPORT = "$support::hero"


def player(name: str, side: str = "heroes", entity: str = "hero", **controller: object) -> Plain:
    return {
        "id": name,
        "entityDefinitionId": entity,
        "side": side,
        "controller": {"kind": "Player", **controller},
    }


def ai(name: str, *gambit_ids: str, side: str = "foes", entity: str = "enemy", **controller: object) -> Plain:
    return player(
        name, side, entity, kind="AI", policyId="gambit", decisionIds=list(gambit_ids), **controller
    )


def every(interval: int, anchor_id: str) -> Plain:
    return {"anchorActorId": anchor_id, "every": interval}


def equipped(support_id: str | None, routine_id: str | None) -> Plain:
    return {"supportId": support_id, "routineId": routine_id}


def acted(actor_id: str, action_id: str, target_id: str, hp: int, block: int = 0) -> Plain:
    return {
        "type": "acted",
        "id": actor_id,
        "actionId": action_id,
        "targetId": target_id,
        "hp": hp,
        "block": block,
    }


def accepted(version: int, *events: Plain) -> Plain:
    return {"ok": True, "error": None, "version": version, "events": list(events)}


HERO = player("hero")
PASSING_ENEMY = ai("enemy", "enemy-pass")
# This enemy does just what a check tells it to.
PLAYED_ENEMY = player("enemy", "foes", "enemy")


class SupportSteps:
    """Drives a new support system, and keeps what its receipts have said of the version and the turn."""

    def __init__(self, case: Case) -> None:
        self.supports = case.object("supports")
        self.version = 0
        self.active = ""
        self._case = case
        self._players: set[str] = set()

    def begin(self, mode_id: str = "campaign") -> Self:
        self._case.equal(self.supports.new_run(mode_id, "hero"), accepted(0), f"a new run of {mode_id}")
        self.version = 0
        return self

    def resume(self, snapshot: Plain) -> Self:
        self.version = snapshot["version"]
        self._case.equal(self.supports.restore(snapshot), accepted(self.version), "a restore")
        if snapshot["encounters"]:
            self.active = snapshot["encounters"][-1]["activation"].get("activeId", "")
            self._note_players(snapshot["encounters"][-1]["participants"])
        return self

    def load(self, option: str) -> None:
        """Loads the root that the row gives as `--OPTION=`."""
        self._case.equal(self._case.object("config").load_tables(self._case.option(option, "")), [], option)

    def command(self, kind: str, **arguments: object) -> Plain:
        return {"commandId": f"c{self.version}", "expectedVersion": self.version, "type": kind, **arguments}

    def do(self, kind: str, **arguments: object) -> list[Plain]:
        receipt = self.supports.dispatch(self.command(kind, **arguments))
        self.version += 1
        events: list[Plain] = receipt["events"]
        self._case.equal(receipt, accepted(self.version, *events), f"the receipt of {kind} {arguments}")
        for event in events:
            if event["type"] in ("activation_started", "activation_completed", "encounter_ended"):
                self.active = event["id"] if event["type"] == "activation_started" else ""
        return events

    def refuses(self, error: str, kind: str, **arguments: object) -> None:
        self.refuses_call(error, "dispatch", self.command(kind, **arguments))

    def refuses_call(self, error: str, method: str, *arguments: object) -> None:
        what, call = f"{method}{arguments!r:.300}", partial(getattr(self.supports, method), *arguments)
        check_refusal(self._case, what, call, self.supports.snapshot, error, version=self.version, events=[])

    def equip(self, support_id: str | None, routine_id: str | None, actor_id: str = "hero") -> None:
        selection = {"actorId": actor_id, **equipped(support_id, routine_id)}
        self._case.equal(
            self.do("EQUIP_SUPPORT", **selection), [{"type": "equipped", **selection}], "equipping"
        )

    def fight(self, *participants: Plain) -> Self:
        self.do("START_ENCOUNTER", participants=participants)
        self._note_players(list(participants))
        return self

    def take_turn(self) -> list[Plain]:
        """A player does nothing, and an AI what its gambits say."""
        return self.do("END_ACTIVATION" if self.active in self._players else "STEP_AI")

    def turns_go(self, expected: str, what: str = "the order of turns") -> None:
        """Plays a turn for each word. The hero's support is spelt "support"."""
        order = []
        for _ in expected.split():
            order.append(self.active.replace(SUPPORT, "support"))
            self.take_turn()
        self._case.equal(" ".join(order), expected, what)

    def loadout(self, part: str) -> Any:
        return self.supports.snapshot()["loadout"][part]

    def encounter(self, number: int = -1) -> Any:
        return self.supports.snapshot()["encounters"][number]

    def _note_players(self, participants: list[Plain]) -> None:
        self._players = {each["id"] for each in participants if each["controller"]["kind"] == "Player"}
