"""The syntax of the engine's ConfigFile: `project.godot`, `override.cfg`, `.import` files and their kin."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gdsource.files import read_source
from gdsource.resources.literals import BadValueError, read_string
from gdsource.resources.problems import Problem, TresError
from gdsource.resources.value_parser import STRING_BODY, LostError, ValueParser
from gdsource.resources.values import Broken, Document

_SECTION = re.compile(r"\[((?:[^\]\\]++|\\.?)*+)\]")
# The engine takes everything up to the next `=` as the key, less blanks and comments.
_KEY = re.compile(rf'((?:[^=;"]++|;[^\n]*+|"{STRING_BODY}")*+)=')
_QUOTED_KEY = re.compile(rf'"({STRING_BODY})"\s*+')
_NOT_IN_KEY = re.compile(r";[^\n]*+|[\0- ]++")
_LINE_OF_SETTING = re.compile(r"^(?:\[|[\w/.]++[ \t]*+=)", re.MULTILINE)


class Entry(NamedTuple):
    section: str
    key: str
    value: object
    file: str
    line: int
    start: int
    end: int
    """`start` and `end` enclose `key=value` in the text."""

    @property
    def name(self) -> str:
        """The full name of a project setting, such as `application/run/main_scene`."""
        return f"{self.section}/{self.key}" if self.section else self.key


class Config(NamedTuple):
    entries: list[Entry]
    problems: list[Problem]

    @property
    def values(self) -> dict[str, object]:
        """The values by their full names. Of two entries with one name, the last counts."""
        return {entry.name: entry.value for entry in self.entries}


def parse_config(text: str, file: str = "<string>") -> Config:
    """Read what can be read, and list the rest in `problems`. This never raises."""
    parser = _ConfigParser(Document(file, text))
    # The parser gives up on endless garbage, and has listed enough problems by then.
    with suppress(TresError):
        parser.run()
    return Config(parser.entries, parser.document.problems)


def read_config(path: Path) -> Config:
    """Read a file. One that does not exist has no entries."""
    return parse_config(read_source(path) if path.is_file() else "", str(path))


def read_project_config(project: Path) -> Config:
    """Read `project.godot`, and after it `override.cfg`."""
    own, override = read_config(project / "project.godot"), read_config(project / "override.cfg")
    return Config(own.entries + override.entries, own.problems + override.problems)


class _ConfigParser(ValueParser):
    def __init__(self, document: Document) -> None:
        super().__init__(document, strict=False)
        self.entries: list[Entry] = []
        self._section_name = ""

    def run(self) -> None:
        offset = int(self.text.startswith("\ufeff"))
        while (start := self.skip_blank(offset)) < len(self.text):
            try:
                offset = self._statement(start)
            except (LostError, BadValueError) as error:
                self.report(start, error.message)
                following = _LINE_OF_SETTING.search(self.text, start + 1)
                offset = following.start() if following else len(self.text)

    def _statement(self, start: int) -> int:
        if section := _SECTION.match(self.text, start):
            self._section_name = section[1].strip().replace("\\]", "]")
            return section.end()
        written = _KEY.match(self.text, start)
        if written is None:
            raise self.lost(start, "'name=value' or a [section]")
        if quoted := _QUOTED_KEY.fullmatch(written[1]):
            key = read_string(quoted[1])
        else:
            key = _NOT_IN_KEY.sub("", written[1])
            if "\n" in written[1].strip():
                self.report(start, self.lost(start, "'name=value' or a [section]").message)
        value, end = self.value(written.end())
        if not isinstance(value, Broken):
            line = self.document.line_at(start)
            self.entries.append(Entry(self._section_name, key, value, self.document.file, line, start, end))
        return end
