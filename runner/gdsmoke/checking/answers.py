"""What the engine was asked about a project, and what it answered, as plain records."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from gdsmoke.judging.error_blocks import ErrorBlock, Origin, open_block
from gdsmoke.process.ending import Ending

MARK = "\nGDSMOKE_CHECK "

# Each kind has a function `_answer_KIND` in inspector.gd.
Kind = Literal["load", "shader", "script", "builtin", "class", "nodes", "references", "uid", "engine"]


@dataclass(frozen=True)
class Question:
    kind: Kind
    subject: str
    details: tuple[object, ...] = field(default=(), compare=False)

    @property
    def file(self) -> str:
        """The file that the engine must read for the answer, if any."""
        return self.subject.partition("::")[0] if self.subject.startswith("res://") else ""


class LoggedError(NamedTuple):
    label: str  # This is `SCRIPT ERROR`, `SHADER ERROR` or `ERROR`.
    text: str
    path: str
    line: int

    @property
    def file(self) -> str:
        return self.path.partition("::")[0]


class Answer(NamedTuple):
    value: Any
    errors: list[LoggedError]


class Declaration(NamedTuple):
    """A property, as the engine's `get_property_list` gives it."""

    type: int
    class_name: str = ""
    hint: int = 0
    hint_string: str = ""
    enum_values: list[int] | None = None  # Only the engine's own classes give these.


class ScriptFacts(NamedTuple):
    base: str
    lineage: dict[str, str]  # The script and its bases are here, each with its `class_name`.
    properties: dict[str, Declaration]
    methods: list[str]
    signals: list[str]


class ClassFacts(NamedTuple):
    """`properties`, `accepted` and `methods` hold only names that were asked about."""

    name: str
    properties: dict[str, Declaration]
    accepted: list[str]
    names: list[str]
    methods: list[str]
    signals: list[str]


@dataclass(frozen=True)
class Answers:
    given: dict[Question, Answer] = field(default_factory=dict)
    # The engine crashed or hung on these questions.
    fatal: dict[Question, Ending] = field(default_factory=dict)
    # These files need one of those, so the engine was not asked about them.
    unasked: set[str] = field(default_factory=set)
    # It crashed on these once, and answered them when it was asked again.
    repeated: list[Question] = field(default_factory=list)
    # A script preloads each of these files and is used by it, and compiles only if the file comes first.
    loaded_first: list[str] = field(default_factory=list)

    @property
    def script_errors(self) -> list[LoggedError]:
        errors = dict.fromkeys(error for answer in self.given.values() for error in answer.errors)
        return [error for error in errors if error.label == "SCRIPT ERROR"]

    def value(self, kind: Kind, subject: str) -> Any:
        answer = self.given.get(Question(kind, subject))
        return answer and answer.value

    def script(self, path: str) -> ScriptFacts | None:
        facts: ScriptFacts | None = self.value("builtin" if "::" in path else "script", path)
        return facts

    def engine_class(self, name: str) -> ClassFacts | None:
        facts: ClassFacts | None = self.value("class", name)
        return facts

    def ancestry(self, name: str) -> list[str]:
        """Gives a class of the engine and its bases, or nothing if there is no such class."""
        parents = self.about_engine("parents", {})
        name = facts.name if (facts := self.engine_class(name)) else name
        return [name, *self.ancestry(parents[name])] if name in parents else []

    def about_engine(self, key: str, default: Any) -> Any:
        return (self.value("engine", "") or {}).get(key, default)


def read_answers(output: str, questions: list[Question]) -> dict[Question, Answer]:
    """Pairs the questions with the whole answers in the inspector's stderr, after its first sign of life."""
    answers: dict[Question, Answer] = {}
    at_boot, *pieces = output.replace("\r\n", "\n").split(MARK)
    # A script is compiled once, so its errors may have been logged before any question.
    errors = [error for error in _errors(at_boot) if error.label == "SCRIPT ERROR"]
    for question, before, piece in zip(questions, pieces, pieces[1:], strict=False):
        value, line_end, _ = piece.partition("\n")
        if line_end and question not in answers:
            errors[:0] = _errors(before.partition("\n")[2])
            answers[question] = Answer(_typed(question.kind, json.loads(value, strict=False)), errors)
            errors = []
    return answers


def _typed(kind: Kind, value: Any) -> object:
    if value is None or kind not in ("script", "builtin", "class"):
        return value
    value["properties"] = {name: Declaration(*parts) for name, parts in value["properties"].items()}
    return ClassFacts(**value) if kind == "class" else ScriptFacts(**value)


def _errors(log: str) -> Iterator[LoggedError]:
    blocks: list[ErrorBlock] = []
    for line in filter(None, log.split("\n")):
        if not (blocks and blocks[-1].take(line)) and (block := open_block(line, is_marker=True)):
            blocks.append(block)
    for block in blocks:
        if block.located and block.origin in (Origin.SCRIPT, Origin.ENGINE):
            label, _, text = " ".join(block.lines).partition(": ")
            # A shader's error has no function, so its place begins with what is left of `(null) (`.
            path, _, line = block.engine_place.removeprefix("null) (").rpartition(":")
            yield LoggedError(label, text, path, int(line) if line.isdecimal() else 0)
