"""Writes what happens to a script from outside: a player's input, and the signals that it listens to."""

from contextlib import suppress
from random import Random

from gdsmoke.calls.steps import Action, Step
from gdsmoke.diffing.classes import Method, Type, TypedName, shared_method
from gdsmoke.diffing.comparison import member_of
from gdsmoke.diffing.controls import sending_steps
from gdsmoke.diffing.experience import Connection, Experience
from gdsmoke.diffing.focus import Focus
from gdsmoke.diffing.makers import Catalog
from gdsmoke.diffing.routes import steps_along
from gdsmoke.diffing.scope import Scope
from gdsmoke.diffing.step_writer import StepWriter
from gdsmoke.diffing.values import NoValueError


class EventWriter:
    def __init__(
        self,
        catalog: Catalog,
        focus: Focus,
        experience: Experience,
        scope: Scope,
        writer: StepWriter,
        random: Random,
    ) -> None:
        self._catalog, self._focus, self._experience = catalog, focus, experience
        self._scope, self._writer, self._random = scope, writer, random
        self._handlers: dict[Connection, Method | None] = {}

    def write(self) -> bool:
        """Writes an event now and then, more often if it leads to a change, and says whether it did."""
        return self._press() or self._emit()

    def _press(self) -> bool:
        random, controls = self._random, self._focus.controls
        is_leading = any(name.endswith(("_input", "_process")) for name in self._focus.leading)
        if not controls or random.random() >= (0.25 if is_leading else 0.03):
            return False
        self._writer.steps += sending_steps(
            random.choice(controls), self._scope.free_name("input_event"), random
        )
        self._writer.wait()
        return True

    def _emit(self) -> bool:
        """Emits a signal for which the script waits, as its button, its timer or another system would."""
        weights = {
            each: self._weight_of_signal(each)
            for each in self._experience.connections
            if each.route.partition("\n")[0] in self._scope.objects
        }
        if self._random.random() >= min(sum(weights.values()), 0.45):
            return False
        connection = self._random.choices(list(weights), list(weights.values()))[0]
        handler = self._handler(connection)
        assert handler
        with suppress(NoValueError):
            arguments = self._writer.arguments(handler, _key_of(connection))
            steps, path = steps_along(connection.route, lambda: self._scope.free_name("held"))
            emitting = Step(Action.CALL, f"{path}.{connection.signal}.emit", arguments)
            self._writer.steps += [*steps, *[emitting] * self._random.choice((1, 1, 1, 2, 5))]
        return True

    def _weight_of_signal(self, connection: Connection) -> float:
        key = _key_of(connection)
        if self._experience.is_lost(key) or not self._handler(connection):
            return 0.0
        leads = connection.handler in self._focus.leading or key in self._experience.reaching
        return (0.25 if leads else 0.03) * self._experience.soundness(key)

    def _handler(self, connection: Connection) -> Method | None:
        """Gives the parameters that the signal fills. A lambda's are not known."""
        if connection not in self._handlers:
            old, new = (side.handler(self._focus.script, connection.handler) for side in self._catalog.sides)
            method, count = shared_method(old, new), connection.argument_count
            if method:
                required = [each for each in method.parameters[:count] if not each.is_optional]
                unbound = [TypedName("", Type("int"))] * (count - len(method.parameters))
                method = Method((*required, *unbound))
            is_bare_lambda = not count and not connection.handler.isidentifier()
            self._handlers[connection] = Method() if is_bare_lambda else method
        return self._handlers[connection]


def _key_of(connection: Connection) -> str:
    _, path = steps_along(connection.route, lambda: "held")
    return member_of(Step(Action.CALL, f"{path}.{connection.signal}.emit", []))
