"""What gdsmoke knows of a project's last import. It is kept in the project's data folder."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gdsmoke.godot.importing.failures import Failures
from gdsmoke.godot.importing.survey import Folder, Survey
from gdsmoke.godot.records import read_cache, write_cache

_FILE_NAME = "gdsmoke-import.json"
# A record of another format is ignored, which costs one import.
_FORMAT = 3


@dataclass(frozen=True)
class EditorCode:
    """The project's own code that runs inside the import."""

    # Any edit to one of these files may change what the import does.
    files: list[str] = field(default_factory=list)
    # This digest covers those of them that decide what becomes of an asset.
    importers: str = ""
    changes_scenes: bool = False
    # The importers mention these, so they may claim files that are usually no assets.
    suffixes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class State:
    # This names the engine and the programs that it used. It is empty while an import is unfinished.
    tools: str = ""
    survey: Survey = field(default_factory=Survey)
    code: EditorCode = field(default_factory=EditorCode)
    # This has every suffix that the engine has met, and says whether it imported such a file.
    suffixes: dict[str, bool] = field(default_factory=dict)
    failures: Failures = field(default_factory=Failures)


def read_state(data: Path) -> State:
    record = read_cache(data / _FILE_NAME)
    with suppress(KeyError, TypeError, AttributeError):
        if record["format"] == _FORMAT:
            folders = {prefix: Folder(*fields) for prefix, fields in record["folders"].items()}
            survey = Survey(folders, record["outputs"])
            code, failures = EditorCode(**record["code"]), Failures(**record["failures"])
            return State(record["tools"], survey, code, record["suffixes"], failures)
    return State()


def write_state(data: Path, state: State) -> None:
    record = {
        "format": _FORMAT,
        "tools": state.tools,
        "code": vars(state.code),
        "suffixes": state.suffixes,
        "failures": vars(state.failures),
        "outputs": state.survey.outputs,
        "folders": state.survey.folders,
    }
    write_cache(data / _FILE_NAME, record)
