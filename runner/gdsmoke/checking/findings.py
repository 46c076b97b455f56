"""What the check reports."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from gdsource.resources.values import Document, Section


class Category(StrEnum):
    COMPILE_ERROR = auto()
    SHADER_ERROR = auto()
    PARSE_ERROR = auto()
    LOAD_ERROR = auto()
    FILE_MISSING = auto()
    WRONG_CASE = auto()
    UID_MISMATCH = auto()
    DUPLICATE_UID = auto()
    DUPLICATE_CLASS = auto()
    MISSING_NODE = auto()
    MISSING_SIGNAL = auto()
    MISSING_METHOD = auto()
    UNKNOWN_CLASS = auto()
    UNKNOWN_PROPERTY = auto()
    TYPE_MISMATCH = auto()
    OUT_OF_RANGE = auto()
    UNUSED_RESOURCE = auto()
    CRASH = auto()
    HANG = auto()


@dataclass(frozen=True, order=True)
class Finding:
    file: str
    line: int
    category: Category
    message: str
    # This is the node, resource or function. The baseline keeps it in place of the line.
    subject: str = field(default="", compare=False)
    hint: str = field(default="", compare=False)

    @property
    def text(self) -> str:
        return f"{self.category}: {self.message}"


@dataclass(frozen=True, order=True)
class Note:
    """Something that may be a mistake, or that could not be checked. It is shown, and makes nothing red."""

    what: str
    place: str


@dataclass(frozen=True)
class Place:
    """A section of a scene or a resource, for the findings within it."""

    path: str
    document: Document
    section: Section

    def line(self, key: str = "") -> int:
        return self.document.line_at(self.section.offsets.get(key, self.section.offset))

    def finding(self, category: Category, message: str, key: str = "") -> Finding:
        return Finding(self.path, self.line(key), category, message, self.section.id)

    def note(self, what: str, key: str = "") -> Note:
        return Note(what, f"{self.path}:{self.line(key)}" + (f" ({key})" if key else ""))
