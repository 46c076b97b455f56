"""The scripts and shaders that are built into a scene or a resource, and where they stand in its file."""

import re
from typing import NamedTuple

from gdsource.resources.value_parser import BLANK, STRING_BODY
from gdsource.resources.values import Document, Section

_STRING_VALUE = re.compile(rf'[^=]*+={BLANK}("{STRING_BODY}")')
_BREAK_OR_ESCAPE = re.compile(r"(?P<line_break>\\?\n|\\(?:n|u000[aA]|U00000[aA]))|\\.")


class Embedded(NamedTuple):
    """The engine calls it `res://level.tscn::ID`, after its section's id, and counts lines from its start."""

    document: Document
    section: Section
    source: str
    start: int
    end: int
    """`start` and `end` enclose its string in the document's text, with the quotes."""

    def file_line(self, line: int) -> int:
        """Return the line of the file on which this line of the source begins."""
        marks = _BREAK_OR_ESCAPE.finditer(self.document.text, self.start, self.end)
        starts = [self.start, *(mark.end() for mark in marks if mark["line_break"])]
        return self.document.line_at(starts[min(max(line, 1), len(starts)) - 1])


def builtin_scripts(document: Document) -> list[Embedded]:
    return _embedded(document, "GDScript", "script/source")


def builtin_shaders(document: Document) -> list[Embedded]:
    return _embedded(document, "Shader", "code")


def write_string(text: str) -> str:
    """Return the text as a string in a resource file, with its quotes. Line breaks stay as they are."""
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _embedded(document: Document, type_name: str, key: str) -> list[Embedded]:
    return [
        Embedded(document, section, source, *found.span(1))
        for section in document.sections
        if section.type == type_name
        and isinstance(source := section.properties.get(key), str)
        and (found := _STRING_VALUE.match(document.text, section.offsets[key]))
    ]
