"""Provides the five calls through which a settlement uses status effects."""

from collections.abc import Mapping

from gdrules.config import ConfigDB
from gdrules.results import Plain
from gdrules.status.instance import StatusInstance
from gdrules.status.rows import StackPolicy, StatusEffectRow, TargetSide
from gdrules.status.source import StatusSource
from gdrules.status.tables import STATUS_EFFECTS

_SIDES = {side.name.lower(): side for side in TargetSide}


class StatusContainer:
    """The container is passive: it draws no random number and notifies nobody.

    A refused call returns False, changes nothing, and leaves one diagnostic with the ConfigDB.
    """

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._active = False
        self._instances: list[StatusInstance] = []

    def notify_battle_start(self) -> bool:
        if self._active:
            return self._refuse("already_active", "the battle has started already")
        self._active = True
        return True

    def apply_effect(self, effect_id: str, source: Mapping[str, object]) -> bool:
        """Grants an effect, which counts at once. `source` has source_class, origin_cell and round_index."""
        if not self._active:
            return self._refuse("battle_closed", f'"{effect_id}" was granted outside a battle')
        row = self._config.find(STATUS_EFFECTS, effect_id)
        if row is None:
            return self._refuse("unknown_effect", f'there is no effect "{effect_id}"')
        origin = StatusSource.parse(source)
        if origin is None:
            return self._refuse("bad_source", f'"{effect_id}" was granted with a malformed source')

        instance = self._oldest(effect_id)
        if instance is None or row.stack_policy is StackPolicy.INDEPENDENT:
            instance = StatusInstance(row, origin, row.duration_settlements)
            self._instances.append(instance)
        elif row.stack_policy is StackPolicy.REFRESH:
            instance.remaining_settlements = instance.row.duration_settlements
        elif instance.layers >= row.max_stack:
            return self._refuse("stack_full", f'"{effect_id}" has all its layers')
        else:
            # Only the first grant sets the clock.
            instance.layers += 1
        self._assert_invariants(instance, row)
        return True

    def query_active(self, side: str) -> list[Plain]:
        """Returns copies of the effects on "hero" or "enemy", in the order of their first grants."""
        wanted = _SIDES.get(side)
        return [instance.view() for instance in self._instances if instance.row.target_side is wanted]

    def decay_round(self) -> int:
        """Ends a settlement, after its effects have been paid out. Returns how many expired."""
        before = len(self._instances)
        for instance in self._instances:
            instance.remaining_settlements -= 1
        self._instances = [instance for instance in self._instances if instance.remaining_settlements > 0]
        return before - len(self._instances)

    def notify_battle_end(self) -> bool:
        if not self._active:
            return self._refuse("battle_closed", "there is no battle to end")
        self._active = False
        self._instances.clear()
        return True

    def _oldest(self, effect_id: str) -> StatusInstance | None:
        for instance in self._instances:
            if instance.row.effect_id == effect_id:
                return instance
        return None

    def _refuse(self, code: str, message: str) -> bool:
        self._config.diagnose(code, message)
        return False

    def _assert_invariants(self, granted: StatusInstance, row: StatusEffectRow) -> None:
        """These also hold when `row` is no longer the one that `granted` began with."""
        assert 1 <= granted.remaining_settlements <= granted.row.duration_settlements
        assert row.stack_policy is not StackPolicy.STACK or 1 <= granted.layers <= row.max_stack
        assert row.stack_policy is StackPolicy.INDEPENDENT or granted is self._oldest(row.effect_id)
