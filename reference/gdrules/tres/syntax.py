"""Layer 1: a file's sections and properties, with no schema.

After a mistake the parser picks up again at the next property, so one pass finds them all.
"""

import codecs
import os
import re
import stat
import sys
from pathlib import Path

from gdrules.tres.collector import collector_paused
from gdrules.tres.literals import BadValueError, read_string
from gdrules.tres.problems import FILE_MISSING, PARSE_ERROR, Problem, TresError, did_you_mean, quote
from gdrules.tres.value_parser import STRING_BODY, LostError, ValueParser
from gdrules.tres.values import Broken, Document, ExtResource, Section, StringName

MAX_FILE_BYTES = 64 * 1024 * 1024
NEWEST_FORMAT = 4

StrPath = str | os.PathLike[str]

_BARE_NAME = r"[A-Za-z0-9_][!#-:<>-Z\\^-~]*+"
_PROPERTY = re.compile(rf'(?:({_BARE_NAME})|"({STRING_BODY})")[ \t]*+=')
_TAG = re.compile(r"\[[ \t]*+(\w++)")
_ATTRIBUTE = re.compile(r"[\x01- ]*+(?:([A-Za-z_][A-Za-z0-9_]*+)[ \t]*+=|\])")
_NEXT_STATEMENT = re.compile(rf"^[ \t]*+(?:{_BARE_NAME}[ \t]*+=|\[(?:sub_|ext_)?resource\b)", re.MULTILINE)
_INTENDED_NAME = re.compile(r"[\s\ufeff\u200b]*+(\w++)")
# The lines that make up most of a table, just as the editor writes them, read in one match.
_USUAL_LINE = re.compile(
    r"""[\r\n]*+(?:
        ([A-Za-z_][A-Za-z0-9_/]*+)\ =\ (?:(-?[0-9]{1,18})(?=[\r\n])|(&?)"(?!\ufeff)([^"\\\n]*+)"(?=[\r\n])|)
      | \[sub_resource\ type="(\w++)"\ id="(\w++)"\]
    )""",
    re.VERBOSE,
)
_TAGS = ("ext_resource", "sub_resource", "resource")


def parse(source: str | bytes, file: str = "<string>") -> Document:
    """Parse the contents of a .tres file, or raise TresError with everything that is wrong in it."""
    return _require_sound(_scan(source, file))


def parse_file(path: StrPath) -> Document:
    """Like `parse`, from a file. No other file is opened."""
    return _require_sound(scan_file(path))


def scan_file(path: StrPath) -> Document:
    """Parse what can be parsed and list the rest in `problems`. Raises if there is no resource to be had."""
    file = os.fspath(path)
    try:
        status = Path(file).stat()
        if not stat.S_ISREG(status.st_mode):
            raise TresError(Problem(FILE_MISSING, file, 0, "this is not a regular file"))
        _check_size(status.st_size, file)
        source = Path(file).read_bytes()
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise TresError(Problem(FILE_MISSING, file, 0, f"cannot read the file: {cause}")) from None
    return _scan(source, file)


def _require_sound(document: Document) -> Document:
    if document.problems:
        raise TresError(*document.problems)
    return document


def _check_size(size: int, file: str) -> None:
    if size > MAX_FILE_BYTES:
        raise TresError(
            Problem(PARSE_ERROR, file, 1, f"the file is over the limit of {MAX_FILE_BYTES >> 20} MB")
        )


@collector_paused()
def _scan(source: str | bytes, file: str) -> Document:
    _check_size(len(source), file)
    document = Document(file, source if isinstance(source, str) else _decode(source, file))
    _FileParser(document).run()
    return document


def _decode(source: bytes, file: str) -> str:
    try:
        return source.decode()
    except UnicodeDecodeError as error:
        line = source.count(b"\n", 0, error.start) + 1
        is_utf16 = source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        cause = "the file has a UTF-16 BOM" if is_utf16 else f"byte 0x{source[error.start]:02X} is not UTF-8"
        raise TresError(Problem(PARSE_ERROR, file, line, f"{cause}; save the file as UTF-8")) from None


class _FileParser(ValueParser):
    def run(self) -> None:
        offset = self._header()
        while offset < len(self.text):
            offset = self._statement(self._usual_lines(offset))
        if not self.document.resource.offset:
            last = len(self.text.rstrip())
            raise self.refusal(last, "there is no [resource] section: the file may have been cut off")

    def _header(self) -> int:
        if "\0" in self.text:
            raise self.refusal(self.text.index("\0"), "the file holds a NUL byte; save it as UTF-8 text")
        start = 0
        if self.text.startswith("\ufeff"):
            self.report(0, "the engine refuses a file that starts with a UTF-8 BOM; save it without one")
            start = 1
        start = self.skip_blank(start)
        if start == len(self.text):
            raise self.refusal(0, "the file is empty")
        try:
            tag = _TAG.match(self.text, start)
            if tag is None or tag[1] != "gd_resource":
                raise self.lost(start, "a [gd_resource] header")
            header, end = self._attributes(tag.end())
            self._required(header, "type", start)
        except LostError as lost:
            raise self.refusal(lost.offset, lost.message) from None
        version = header.get("format", NEWEST_FORMAT)
        if type(version) is not int or version > NEWEST_FORMAT:
            raise self.refusal(
                start, f"the format must be a number up to {NEWEST_FORMAT}, as Godot 4 writes it"
            )
        self.document.header = header
        return end

    def _usual_lines(self, offset: int) -> int:
        """The fast path. It stops before anything unusual, and leaves that to `_statement`."""
        text, section = self.text, self.section
        while section and (line := _USUAL_LINE.match(text, offset)):
            name, number, ampersand, string, resource_type, resource_id = line.groups()
            if resource_id:
                section = self._open_sub_resource(resource_id, resource_type, line.start(5))
                offset = line.end()
            elif (name := sys.intern(name)) in section.properties:
                break
            elif number or string is not None:
                section.properties[name] = (
                    int(number) if number else StringName(string) if ampersand else string
                )
                section.offsets[name] = line.start(1)
                offset = line.end()
            else:
                offset = self._property(section, name, line.start(1), line.end())
        return offset

    def _statement(self, offset: int) -> int:
        start = self.skip_blank(offset)
        if start == len(self.text):
            return start
        try:
            if tag := _TAG.match(self.text, start):
                return self._tag(tag)
            if self.section and (name := _PROPERTY.match(self.text, start)):
                return self._property(self.section, name[1] or read_string(name[2]), start, name.end())
            raise self.lost(start, "'name = value' or a [section]" if self.section else "a [section]")
        except (LostError, BadValueError) as error:
            self._blame_intended_property(start, self.report(start, error.message))
            return self._resume(start, start)

    def _blame_intended_property(self, start: int, broken: Broken) -> None:
        """A garbled `hp: 5` was meant to set hp, which should not be reported as unset too."""
        if self.section and (name := _INTENDED_NAME.match(self.text, start)):
            self.section.properties.setdefault(name[1], broken)
            self.section.offsets.setdefault(name[1], start)

    def _property(self, section: Section, name: str, start: int, value_start: int) -> int:
        try:
            value, end = self.value(value_start)
            if not self.text.startswith("\n", end):
                self._check_ending(value, start, end)
        except LostError as lost:
            end = self._resume(start, lost.offset)
            if end <= lost.offset < len(self.text):
                value = self.report(start, "the value is missing, or a bracket is left open")
            else:
                value = self.report(lost.offset, lost.message)
        if name in section.properties and not isinstance(section.properties[name], Broken):
            first = self.document.line_at(section.offsets[name])
            value = self.report(start, f"{quote(name)} is set twice; the first time is on line {first}")
        section.properties[name] = value
        section.offsets[name] = start
        return end

    def _check_ending(self, value: object, start: int, end: int) -> None:
        if end == len(self.text):
            if self.text[-1] in "0123456789.":
                raise LostError(end, "the last number may have been cut off; if it is whole, end its line")
        elif self.text[end] > " " and self.text[end] != ";":
            if isinstance(value, str) and self.text.find("\n", start, end) >= 0:
                raise LostError(
                    start, "this string runs on into the next lines: is its closing quote missing?"
                )
            raise self.lost(end, "the end of the line")

    def _resume(self, start: int, trouble: int) -> int:
        """The next line that starts a statement: that of the trouble itself if a bracket was left open."""
        line_start = self.text.rfind("\n", start, trouble) + 1
        following = _NEXT_STATEMENT.search(self.text, max(line_start, start + 1))
        return following.start() if following else len(self.text)

    def _tag(self, tag: re.Match[str]) -> int:
        name, start = tag[1], tag.start()
        in_body = self.section is not None
        if name != "ext_resource":
            # Should this tag prove unusable, its properties must not land in the section before it.
            self.section = Section("", "", start)
        if name not in _TAGS:
            raise LostError(start, f"unknown section {quote(name)}{did_you_mean(name, _TAGS)}")
        attributes, end = self._attributes(tag.end())
        if name == "resource":
            if self.document.resource.offset:
                raise LostError(start, "a file has only one [resource] section")
            self.section = self.document.resource = Section("", str(self.document.header["type"]), start)
            return end
        resource_id, resource_type = (self._required(attributes, key, start) for key in ("id", "type"))
        if name == "sub_resource":
            self._open_sub_resource(resource_id, resource_type, start)
            return end
        path, uid = self._required(attributes, "path", start), str(attributes.get("uid", ""))
        if in_body:
            self.report(start, "an [ext_resource] must come before every other section")
        if resource_id in self.document.ext_resources:
            raise LostError(start, f"the ext_resource id {quote(resource_id)} is used twice")
        self.document.ext_resources[resource_id] = ExtResource(resource_id, resource_type, path, uid, start)
        return end

    def _open_sub_resource(self, resource_id: str, resource_type: str, start: int) -> Section:
        if self.document.resource.offset:
            self.report(start, "a [sub_resource] must come before [resource]")
        self.section = Section(resource_id, resource_type, start)
        first = self.document.sub_resources.setdefault(resource_id, self.section)
        if first is not self.section:
            line = self.document.line_at(first.offset)
            self.report(start, f"the sub_resource id {quote(resource_id)} is already used on line {line}")
        return self.section

    def _attributes(self, offset: int) -> tuple[dict[str, object], int]:
        attributes: dict[str, object] = {}
        while attribute := _ATTRIBUTE.match(self.text, offset):
            if attribute[1] is None:
                return attributes, attribute.end()
            if attribute[1] in attributes:
                raise LostError(offset, f"{quote(attribute[1])} is given twice")
            attributes[attribute[1]], offset = self.value(attribute.end())
        raise self.lost(offset, "'name=value' or ']'")

    def _required(self, attributes: dict[str, object], key: str, start: int) -> str:
        value = attributes.get(key)
        if not isinstance(value, str | int) or value == "":
            raise LostError(start, f'this section needs {key}="..."')
        return str(value)
