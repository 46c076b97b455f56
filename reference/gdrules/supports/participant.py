"""Holds one fighter of an encounter. A support is a fighter like any other."""

from dataclasses import dataclass
from typing import NamedTuple, Self

from gdrules.results import Plain


class Cadence(NamedTuple):
    anchor_actor_id: str
    every: int


@dataclass
class Participant:
    id: str
    entity_id: str
    side: str
    is_ai: bool
    decision_ids: tuple[str, ...]
    cadence: Cadence | None
    counts_for_outcome: bool
    hp: int = 0
    block: int = 0

    @classmethod
    def from_plain(cls, plain: Plain) -> Self:
        """Reads an entry of a roster or a snapshot. Only a snapshot has hp and block."""
        controller = plain["controller"]
        cadence = controller.get("cadence")
        return cls(
            id=plain["id"],
            entity_id=plain["entityDefinitionId"],
            side=plain["side"],
            is_ai=controller["kind"] == "AI",
            decision_ids=tuple(controller.get("decisionIds", ())),
            cadence=Cadence(cadence["anchorActorId"], cadence["every"]) if cadence else None,
            counts_for_outcome=plain.get("countsForOutcome", True),
            hp=plain.get("hp", 0),
            block=plain.get("block", 0),
        )

    def to_plain(self) -> Plain:
        controller: Plain = {"kind": "AI" if self.is_ai else "Player"}
        if self.decision_ids:
            controller["decisionIds"] = list(self.decision_ids)
        if self.cadence:
            controller["cadence"] = {
                "anchorActorId": self.cadence.anchor_actor_id,
                "every": self.cadence.every,
            }
        plain = {
            "id": self.id,
            "entityDefinitionId": self.entity_id,
            "side": self.side,
            "controller": controller,
            "hp": self.hp,
            "block": self.block,
        }
        return plain if self.counts_for_outcome else plain | {"countsForOutcome": False}

    def is_alive(self) -> bool:
        return self.hp > 0
