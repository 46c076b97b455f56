"""The sections and properties of a resource or a scene.

After a mistake the parser picks up again at the next property, so one pass finds them all.
"""

import posixpath
import re
import sys

from gdsource.resources.literals import BadValueError, read_string
from gdsource.resources.problems import did_you_mean, quote
from gdsource.resources.value_parser import STRING_BODY, LostError, ValueParser
from gdsource.resources.values import Broken, Connection, ExtResource, Node, Section, StringName

NEWEST_FORMAT = 4

_BARE_NAME = r"[A-Za-z0-9_][!#-:<>-Z\\^-~]*+"
_PROPERTY = re.compile(rf'(?:({_BARE_NAME})|"({STRING_BODY})")[ \t]*+=')
_TAG = re.compile(r"\[[ \t]*+(\w++)")
_ATTRIBUTE = re.compile(r"[\x01- ]*+(?:([A-Za-z_][A-Za-z0-9_]*+)[ \t]*+=|\])")
_NEXT_STATEMENT = re.compile(
    rf"^[ \t]*+(?:{_BARE_NAME}[ \t]*+=|\[(?:(?:sub_|ext_)?resource|node|connection|editable)\b)", re.MULTILINE
)
_INTENDED_NAME = re.compile(r"[\s\ufeff\u200b]*+(\w++)")
# The lines that make up most of a table, just as the editor writes them, are read in one match.
_USUAL_LINE = re.compile(
    r"""[\r\n]*+(?:
        ([A-Za-z_][A-Za-z0-9_/]*+)\ =\ (?:(-?[0-9]{1,18})(?=[\r\n])|(&?)"(?!\ufeff)([^"\\\n]*+)"(?=[\r\n])|)
      | \[sub_resource\ type="(\w++)"\ id="(\w++)"\]
    )""",
    re.VERBOSE,
)
_TAGS = {
    "gd_resource": ("ext_resource", "sub_resource", "resource"),
    "gd_scene": ("ext_resource", "sub_resource", "node", "connection", "editable"),
}


class FileParser(ValueParser):
    def run(self, kind: str) -> None:
        """Fill the document, whose header must be of this kind: `gd_resource` or `gd_scene`."""
        self._tags = _TAGS[kind]
        offset = self._header(kind)
        while offset < len(self.text):
            offset = self._statement(self._usual_lines(offset))
        if not self._is_in_main_part:
            last = len(self.text.rstrip())
            raise self.refusal(last, f"there is no {self._main_tag} section: the file may have been cut off")

    @property
    def _main_tag(self) -> str:
        return "[node]" if "node" in self._tags else "[resource]"

    @property
    def _is_in_main_part(self) -> bool:
        return bool(self.document.resource.offset or self.document.nodes)

    def _header(self, kind: str) -> int:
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
            if tag is None or tag[1] != kind:
                raise self.lost(start, f"a [{kind}] header")
            header, end = self._attributes(tag.end())
            if kind == "gd_resource":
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
        """This is the fast path. It stops before anything unusual, and leaves that to `_statement`."""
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
        if name in section.properties and self._is_overwritten(section.properties[name], value):
            first = self.document.line_at(section.offsets[name])
            value = self.report(start, f"{quote(name)} is set twice; the first time is on line {first}")
        section.properties[name] = value
        section.offsets[name] = start
        return end

    def _is_overwritten(self, first: object, second: object) -> bool:
        return not isinstance(first, Broken) and (self.strict or first != second)

    def _check_ending(self, value: object, start: int, end: int) -> None:
        if end < len(self.text) and self.text[end] > " " and self.text[end] != ";":
            if isinstance(value, str) and self.text.find("\n", start, end) >= 0:
                raise LostError(
                    start, "this string runs on into the next lines: is its closing quote missing?"
                )
            raise self.lost(end, "the end of the line")

    def _resume(self, start: int, trouble: int) -> int:
        """Find the next line that starts a statement. It is the trouble's own if a bracket was left open."""
        line_start = self.text.rfind("\n", start, trouble) + 1
        following = _NEXT_STATEMENT.search(self.text, max(line_start, start + 1))
        return following.start() if following else len(self.text)

    def _tag(self, tag: re.Match[str]) -> int:
        name, start = tag[1], tag.start()
        in_body = self.section is not None
        if name != "ext_resource":
            # Should this tag prove unusable, its properties must not land in the section before it.
            self.section = Section("", "", start)
        if name not in self._tags:
            raise LostError(start, f"unknown section {quote(name)}{did_you_mean(name, self._tags)}")
        attributes, end = self._attributes(tag.end())
        if name == "resource":
            if self.document.resource.offset:
                raise LostError(start, "a file has only one [resource] section")
            self.section = self.document.resource = Section("", str(self.document.header["type"]), start)
        elif name == "sub_resource":
            resource_id, resource_type = (self._required(attributes, key, start) for key in ("id", "type"))
            self._open_sub_resource(resource_id, resource_type, start)
        elif name == "ext_resource":
            self._add_ext_resource(attributes, start, in_body)
        elif name == "node":
            self._open_node(attributes, start)
        elif name == "connection":
            signal, source, target, method = (
                self._required(attributes, key, start) for key in ("signal", "from", "to", "method")
            )
            self.document.connections.append(Connection(signal, source, target, method, start, attributes))
        return end

    def _add_ext_resource(self, attributes: dict[str, object], start: int, in_body: bool) -> None:
        resource_id, resource_type, path = (
            self._required(attributes, key, start) for key in ("id", "type", "path")
        )
        if in_body:
            self.report(start, "an [ext_resource] must come before every other section")
        reference = ExtResource(resource_id, resource_type, path, str(attributes.get("uid", "")), start)
        first = self.document.ext_resources.setdefault(resource_id, reference)
        if first is not reference and self._is_overwritten(first.path, path):
            raise LostError(start, f"the ext_resource id {quote(resource_id)} is used twice")

    def _open_node(self, attributes: dict[str, object], start: int) -> None:
        name = str(attributes.get("name", ""))
        parent = str(attributes["parent"]) if "parent" in attributes else None
        instance = attributes.get("instance")
        self.section = node = Node(
            "." if parent is None else posixpath.normpath(f"{parent}/{name}"),
            str(attributes.get("type", "")),
            start,
            name=name,
            parent=None if parent is None else posixpath.normpath(parent),
            instance=instance if isinstance(instance, ExtResource) else None,
            attributes=attributes,
        )
        self.document.nodes.append(node)

    def _open_sub_resource(self, resource_id: str, resource_type: str, start: int) -> Section:
        if self._is_in_main_part:
            self.report(start, f"a [sub_resource] must come before {self._main_tag}")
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
