"""Decides the inn's state."""

from collections.abc import Collection, Iterable

from gdrules.inn.rows import InnStateRow


class StateDecisionService:
    """It sees tags and nothing else: no value, no buff and no event."""

    def __init__(self, states: Iterable[InnStateRow]) -> None:
        *self._tagged, self._fallback = sorted(states, key=lambda state: state.priority, reverse=True)

    def decide(self, tags: Collection[str]) -> str:
        for state in self._tagged:
            if any(tag in tags for tag in state.tags):
                return state.state_id
        return self._fallback.state_id
