"""A check or a generator works with a Case."""

from dataclasses import dataclass
from random import Random
from typing import Any, NoReturn

from gdsmoke import gd
from gdsmoke.calls.forms import as_returned
from gdsmoke.calls.steps import MOST_FRAMES
from gdsmoke.calls.values import INT64, first_mismatch, show, show_briefly
from gdsmoke.script.command_line import Arguments
from gdsmoke.script.conversion import BadCallError
from gdsmoke.script.nodes import is_instance_valid
from gdsmoke.script.objects import Game, NoObjectError, read_property
from gdsmoke.script.recorder import Recorder
from gdsmoke.script.recording import Recording
from gdsmoke.script.translation import to_value


class CheckFailed(BaseException):
    """This is no Exception, so that a check's own `except` cannot swallow its failure."""


class CheckSkipped(BaseException):
    pass


@dataclass(frozen=True)
class Process:
    """The cases of one process share these."""

    game: Game
    arguments: Arguments
    recording: Recording
    random: Random


class Case:
    """Gives objects that start afresh, records each step on them, and judges what they return."""

    def __init__(self, name: str, process: Process, *, copies: bool = False) -> None:
        self.name = name
        self.random = process.random
        self.data_root = process.arguments.data_root
        self.option = process.arguments.option
        self.options = process.arguments.options
        self._process = process
        self._copies = copies
        self._start()

    def __enter__(self) -> "Case":
        return self

    def __exit__(self, *_: Any) -> None:
        self._recorder.end()

    def restart(self) -> None:
        """Starts again with a new adapter. Objects from before cannot be used any more."""
        self._recorder.end()
        self._start()

    def object(self, name: str) -> Any:
        """Gives the adapter's object of that name, or an autoload. The check skips if there is none."""
        try:
            return self._recorder.adapter_object(name)
        except NoObjectError:
            self.skip(f'the adapter offers no object "{name}"')

    def new(self, path: str, *args: Any, in_tree: bool = True) -> Any:
        """Instantiates a script or a scene, for which the adapter's `load` gives a class."""
        objects, values = self._recorder.objects, self._recorder.to_values(args)
        self._require_resource(path)
        line = {"new": path} | ({"args": values} if args else {}) | ({} if in_tree else {"in_tree": False})
        return self._recorder.take(
            line, lambda: objects.instantiate(path, objects.resolve(values), joins_tree=in_tree)
        )

    def load(self, path: str) -> Any:
        """Gives the resource, or the script with its static functions, that the adapter's `load` gives."""
        resource = self._require_resource(path)
        return self._recorder.take({"load": path}, lambda: resource)

    def watch(self, handle: Any, signal: str = "") -> None:
        """From now on, each step also records what this object emits: all its signals, or the named one."""
        recorder = self._recorder
        name = recorder.name_of(handle)
        path = f"{name}.{signal}" if signal else name

        def connect() -> None:
            target = recorder.alive(name)
            recorder.objects.watch(path, read_property(target, signal) if signal else target)

        recorder.take({"watch": path}, connect)
        recorder.is_watching = True

    def emitted(self) -> list[list[Any]]:
        """Lists the emissions since this was last asked, each as `[object, signal, *arguments]`."""
        return self._recorder.take_heard()

    def seed(self, seed: int) -> None:
        """Seeds the global generator, which is that of `gdsmoke.gd` on this side."""
        _require_within(seed, INT64, "a seed")
        self._recorder.take({"seed": seed}, lambda: gd.seed(seed))

    def frames(self, count: int = 1) -> None:
        self._advance("frames", count)

    def physics_frames(self, count: int = 1) -> None:
        self._advance("physics_frames", count)

    def is_alive(self, handle: Any) -> bool:
        """Says whether the object has not been freed, and has a replay compare that."""
        name = self._recorder.name_of(handle)
        if not name:
            return False
        self._recorder.read_itself(name)
        return is_instance_valid(self._recorder.objects.named(name))

    def equal(self, actual: Any, expected: Any, what: str = "the value") -> None:
        """Fails the check unless the two are exactly the same: `1`, `1.0` and `True` differ."""
        if found := first_mismatch(self._as_recorded(expected), self._as_recorded(actual)):
            where = f"{what}, at {found.path}," if found.path else what
            raise CheckFailed(
                f"{where} was {show_briefly(found.actual)}, expected {show_briefly(found.expected)}"
            )

    def that(self, condition: Any, what: str) -> None:
        if not condition:
            raise CheckFailed(f"it does not hold that {what}")

    def value(self, name: str, value: Any) -> None:
        """Prints a VALUE line, for the manifest's `returns` and `agree`."""
        print(f"VALUE {name} {show(value)}", flush=True)

    def skip(self, reason: str) -> NoReturn:
        raise CheckSkipped(reason)

    def _start(self) -> None:
        self._recorder = Recorder(self._process.recording, self._process.game)
        self._process.recording.begin_case(self.name, copies=self._copies)

    def _require_resource(self, path: str) -> Any:
        try:
            return self._recorder.objects.load(path)
        except NoObjectError:
            self.skip(f'the adapter offers no object "{path}"')

    def _advance(self, key: str, count: int) -> None:
        _require_within(count, range(MOST_FRAMES + 1), "a number of frames")
        self._recorder.take({key: count}, lambda: self._recorder.objects.tree.advance(count))

    def _as_recorded(self, own: Any) -> Any:
        return as_returned(to_value(own, self._recorder.identity_of))


def _require_within(number: int, allowed: range, what: str) -> None:
    if type(number) is not int or number not in allowed:
        raise BadCallError(f"{what} is an integer from {allowed[0]} to {allowed[-1]}, not {number!r}")
