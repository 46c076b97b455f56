"""A GDScript file as functions and statements. It need not compile: a broken test still gets its row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

STRING = r'''"""[\s\S]*?"""|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*\''''

_STRING = re.compile(STRING)
_PUNCTUATION = re.compile(r"[][(){},;\n]|:(?!=)")
_FUNCTION = re.compile(r"(?:@\w+(?:\([^)]*\))?\s+|static\s+)*func\s+(\w+)\s*(?=\()")
_OPENS_BLOCK = re.compile(r"(?:if|elif|else|for|while|match)\b")
_EXTENDS = re.compile(rf"^(?:@\w+\s+|class_name\s+\w+\s+)*extends\s*({STRING}|[\w.]+)", re.MULTILINE)
_CALL = re.compile(r"(?<![\w.])(?:self\.|super\.)?(?P<name>[\w.]+?)(?:\.call_deferred|\.call|\.bind)?\(")


@dataclass(frozen=True)
class Call:
    name: str  # With its receiver, as in `OS.execute`.
    arguments: list[str]


@dataclass(eq=False)
class Statement:
    text: str
    parent: "Statement | None" = None
    body: list["Statement"] = field(default_factory=list)

    def walk(self) -> Iterator["Statement"]:
        """Everything inside it, in the order of the source."""
        waiting = self.body[::-1]
        while waiting:
            yield (statement := waiting.pop())
            waiting += reversed(statement.body)

    @property
    def enclosing(self) -> list["Statement"]:
        """Innermost first."""
        return [self.parent, *self.parent.enclosing] if self.parent else []

    @property
    def siblings(self) -> list["Statement"]:
        return self.parent.body if self.parent else [self]

    @property
    def calls(self) -> list[Call]:
        return [
            Call(found["name"], _arguments(self.text[found.end() :]))
            for found in _CALL.finditer(without_strings(self.text))
        ]


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    parameters: list[str]
    head: Statement


@dataclass(frozen=True)
class Outline:
    functions: list[Function]
    members: list[Statement]


def base_of(source: str) -> str:
    """The class name or path after `extends`."""
    found = _EXTENDS.search(source)
    return found[1].strip("\"'") if found else "RefCounted"


def outline_of(source: str) -> Outline:
    """The source comes without comments."""
    file = Statement("")
    open_blocks = [(-1, file)]
    for line in filter(str.strip, _split(source.replace("\\\n", " "), "\n")):
        indent = len(line) - len(line.lstrip())
        while open_blocks[-1][0] >= indent:
            open_blocks.pop()
        open_blocks.append((indent, _add_line(open_blocks[-1][1], line.strip())))
    functions, members = [], []
    for statement in file.body:
        statement.parent = None
        if found := _FUNCTION.match(statement.text):
            parameters = [re.split(r"\W", each)[0] for each in _arguments(statement.text[found.end() + 1 :])]
            functions.append(Function(found[1], parameters, statement))
        else:
            members.append(statement)
    return Outline(functions, members)


def without_strings(text: str) -> str:
    """Of the same length, so that positions carry over."""
    return _STRING.sub(lambda found: '"' * len(found[0]), text)


def _add_line(parent: Statement, line: str) -> Statement:
    """`if a: b; c` is a block of two statements."""
    head, *rest = _split(line, ":")
    if _OPENS_BLOCK.match(line) or _FUNCTION.match(line) or (rest and re.fullmatch(r'[\w.", ]+', head)):
        block = Statement(":".join([head, *rest[:-1]]) if line.startswith("for ") else head, parent)
        parent.body.append(block)
        if inline := line[len(block.text) + 1 :].strip():
            _add_line(block, inline)
        return block
    parent.body += [Statement(text.strip(), parent) for text in _split(line, ";")]
    return parent.body[-1]


def _arguments(after_bracket: str) -> list[str]:
    return [argument.strip() for argument in _split(after_bracket, ",") if argument.strip()]


def _split(text: str, separator: str) -> list[str]:
    """Outside strings and brackets, and only as far as a bracket that closes nothing."""
    pieces: list[str] = []
    start = depth = 0
    for found in _PUNCTUATION.finditer(without_strings(text)):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if depth < 0 and separator == ",":
            return [*pieces, text[start : found.start()]]
        depth = max(depth, 0)
        if depth == 0 and found[0] == separator:
            pieces.append(text[start : found.start()])
            start = found.end()
    return [*pieces, text[start:]]
