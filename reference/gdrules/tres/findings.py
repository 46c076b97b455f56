"""Collects the problems of one binding, so that each mistake is reported once."""

import re
from dataclasses import replace
from typing import NamedTuple

from gdrules.tres.converters import RejectedError
from gdsource.resources.problems import PARSE_ERROR, FieldPath, Problem, quote
from gdsource.resources.values import Document, Section


class Place(NamedTuple):
    """Plain data has no document."""

    document: Document | None
    offset: int


class Findings:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.unsound: list[FieldPath] = []
        self._claimed: set[Problem] = set()

    def add(self, category: str, message: str, place: Place, path: FieldPath) -> None:
        document, offset = place
        file, line = (document.file, document.line_at(offset)) if document else ("", 0)
        self.problems.append(Problem(category, file, line, message, path))

    def reject(self, rejected: RejectedError, place: Place, path: FieldPath) -> None:
        """The value at `path` is given up. If the parser gave it up first, that problem gains the path."""
        self.unsound.append(path)
        if rejected.problem is None:
            self.add(rejected.category, rejected.message, place, path + rejected.steps)
        elif rejected.problem not in self._claimed:
            self._claimed.add(rejected.problem)
            self.problems.append(replace(rejected.problem, path=path + rejected.steps))

    def add_unclaimed(self, document: Document) -> None:
        """The syntax problems that belong to no field, and the rows that no array lists."""
        self.problems += [
            problem for problem in dict.fromkeys(document.problems) if problem not in self._claimed
        ]
        self._claimed.update(document.problems)
        for section in _unused_sections(document):
            message = f"nothing uses the sub_resource {quote(section.id)}; list it, or delete it"
            self.add(PARSE_ERROR, message, Place(document, section.offset), ())


def _unused_sections(document: Document) -> list[Section]:
    unused = [section for section in document.sub_resources.values() if not section.referenced]
    if not (unused and document.problems):
        return unused
    # Text that could not be parsed may be what was meant to use them.
    main_line = document.line_at(document.resource.offset)
    if any(problem.line >= main_line for problem in document.problems):
        return []
    mentioned = set(re.findall(r"SubResource\W++(\w++)", document.text))
    return [section for section in unused if section.id not in mentioned]
