"""What every kind of target offers, so that no other module has to ask which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Mapping
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar, cast

from gdsmoke.godot.mounts import Mount
from gdsmoke.probes.suspects import RedConditions
from gdsmoke.results import MeasuredFile, Problem

_Made = TypeVar("_Made")


@dataclass(frozen=True)
class RowArguments:
    """A row's arguments, in which data roots are still placeholders."""

    own: tuple[str, ...] = ()
    engine: tuple[str, ...] = ()
    unmounted: tuple[str, ...] = ()  # These are for a target that has no project to mount a root in.


@dataclass(frozen=True)
class Start:
    """How to start one process."""

    command: list[str]
    env: Mapping[str, str] = field(default_factory=dict)
    files: Mapping[Path, str] = field(default_factory=dict)  # These are written before it starts.
    by_hand: list[str] | None = None  # This is shown instead, if the command needs those files.
    # This lays a program out in the process's own folder, and gives what to start in place of the first word.
    install: Callable[[Path], Path] | None = None

    @property
    def shown(self) -> list[str]:
        return self.by_hand or self.command


@dataclass(frozen=True)
class Preparation:
    """What a target may use while it prepares itself for a run."""

    scratch: Path
    cache: Path
    announce: Callable[[str], None]
    cleanup: ExitStack  # It is closed when the run ends.
    coverage: bool = False
    has_reference: bool = False  # The manifest has such a target, whether or not this run uses it.
    # This has the version of the engine that has imported each folder in this run.
    importers: dict[Path, str] = field(default_factory=dict)
    made: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, make: Callable[[], _Made]) -> _Made:
        """Makes a thing that several targets share, such as a pack, for the first that asks."""
        if key not in self.made:
            self.made[key] = make()
        return cast(_Made, self.made[key])


@dataclass(frozen=True, kw_only=True)
class Target(ABC):
    """A target as the manifest declares it. The fields of a subclass are the manifest keys of its kind."""

    # Such a target runs a program of its own, which can record its calls for a replay.
    is_reference: ClassVar[bool] = False
    # Such a target has no source files to check, and takes a replay only where it is asked to.
    is_export: ClassVar[bool] = False

    name: str
    folder: Path  # The manifest lies here.
    optional: bool = False

    @property
    def project_folder(self) -> Path | None:
        """Gives the folder of res://, for a target that runs scripts and scenes."""
        return None

    @property
    def lacks_script(self) -> bool:
        """Says whether a row that names no script would have nothing to run."""
        return False

    @property
    def lacks_adapter(self) -> bool:
        return False

    def in_private_copy(self) -> "Target":
        """Gives the target such that preparing it writes nothing among the user's files."""
        return self

    @abstractmethod
    def locate(self) -> "PreparedTarget":
        """Looks for the target's program, and starts nothing."""


@dataclass(frozen=True, kw_only=True)
class PreparedTarget(ABC):
    """A target on this machine. It is made once for a run, and is sent to each worker."""

    target: Target
    source: Path  # The user's files lie here, and messages name them.
    run_folder: Path  # Rows run on the files in here, which may be a private copy of the source.
    absence: str = ""  # This says why it is not on this machine, and how to get it.
    absence_is_mistake: bool = False  # The user named a program, so `optional` does not excuse it.
    failure: str = ""  # This says why it could not be prepared, which makes its rows red.
    notes: tuple[str, ...] = ()  # These must be seen in every run that uses the target.

    @abstractmethod
    def prepare(self, preparation: Preparation) -> Self:
        """Does what must happen once before any row, and returns the target as it then is."""

    @abstractmethod
    def start_script(self, script: str | None, arguments: RowArguments) -> Start:
        """Runs that script or scene, or with None the target's own."""

    def start_boot(self, script: str | None, frames: int, arguments: RowArguments, folder: Path) -> Start:
        """Runs that script or scene, or with None the main scene, and reports how many frames it lasted."""
        raise NotImplementedError("the manifest gives frames only to targets with a project")

    def start_tool(self, script: Path, arguments: RowArguments) -> Start:
        """Runs one of gdsmoke's own scripts in the project."""
        raise NotImplementedError("the manifest gives check only to targets with a project")

    @abstractmethod
    def start_driver(self, batch: str, arguments: RowArguments) -> Start:
        """Answers the calls in the batch file."""

    @abstractmethod
    def environment(self, users: Mapping[str, str], home: Path) -> dict[str, str]:
        """Gives the variables of a process whose private folder is `home`."""

    def entry(self, script: str | None, *, boot: bool = False) -> str:
        """Names the file that a row with this `script` begins in, if the target has such files."""
        return ""

    def obstacles(self, entry: str) -> list[Problem]:
        """Says why a run of this file could not be trusted, or made at all."""
        return []

    def witness(
        self, entry: str, conditions: RedConditions, cache: Path
    ) -> AbstractContextManager[Self | None]:
        """Lends the target as it is now, with probes, if a process that begins here could hide a failure."""
        return nullcontext()

    def mounted(self, mount: Mount, preparation: Preparation) -> AbstractContextManager[Self]:
        """Lends the target with a root laid over a folder of its project, if it has one."""
        return nullcontext(self)

    def debug_build(self) -> "PreparedTarget | None":
        """Gives the same game in a build that shows script errors, if this one hides them."""
        return None

    def editor_build(self, preparation: Preparation) -> AbstractContextManager["PreparedTarget | None"]:
        """Lends the game that this one was exported from, if it was."""
        return nullcontext()

    def reasons_for_differing(self, entry: str, *, from_debug: bool) -> list[Problem]:
        """Says why a row that begins here may be red, though it is green in the editor or the debug build."""
        return []

    def unmeasured(self) -> Self:
        """Gives the target without the probes of `--cov`."""
        return self

    def coverage_environment(self, row: str) -> dict[str, str]:
        """Gives the variables with which a process is measured, as one of this row."""
        return {}

    def measured(self, rows: Collection[str]) -> tuple[list[MeasuredFile], list[str]]:
        """Gives what these rows reached, in files with absolute paths, and notes on what is left out."""
        return [], []

    def should_have_measured(self) -> bool:
        """Says whether a process was started to be measured, so that having no files is a fault."""
        return False

    def users_paths(self, text: str) -> str:
        """Turns the paths of a private copy in a process's output into those that the user knows."""
        return text

    def tool_obstacles(self) -> list[Problem]:
        """Says why one of gdsmoke's own scripts cannot be started."""
        return []

    def driver_obstacles(self) -> list[Problem]:
        return []

    def in_use(self, waiting: Callable[[], None]) -> AbstractContextManager[None]:
        """Keeps other runs from preparing the target while a row runs. `waiting` is called if one is."""
        return nullcontext()

    def content_digest(self) -> str:
        """Identifies the game that the rows run, in the same way on every machine, if the target can."""
        return ""

    def known_causes(self, errors: str) -> list[Problem]:
        """Gives the faults that were found while preparing, and that a red row's errors come of."""
        return []

    def notes_on_failure(self, output: str) -> list[str]:
        """Gives the facts about the target that may explain a red row with this output."""
        return []

    def place_of_function(self, script: str, name: str) -> str:
        """Gives a place such as `res://wallet.gd:12`, or nothing if it is not known."""
        return ""

    def file(self, path: str) -> Path:
        """Finds the user's file for a path that one of the target's processes named."""
        return self.source / path.removeprefix("res://")


def resource_path(path: str) -> str:
    """Users may leave res:// out."""
    return "res://" + path.removeprefix("res://").removeprefix("./")
