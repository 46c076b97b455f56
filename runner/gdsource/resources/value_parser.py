"""Recursive descent over one value. Methods take an offset and return what they read with the next offset."""

import math
import re

from gdsource.resources.containers import conform, require_distinct
from gdsource.resources.literals import (
    CONSTRUCTORS,
    OLD_NAMES,
    BadValueError,
    construct,
    read_float,
    read_int,
    read_string,
)
from gdsource.resources.problems import PARSE_ERROR, TresError, did_you_mean, quote
from gdsource.resources.stray import explain_stray
from gdsource.resources.values import Broken, Builtin, Dictionary, Document, Section, StringName, TypedArray

MAX_NESTING = 100
MAX_SYNTAX_PROBLEMS = 1000

# The patterns are possessive throughout, so that no input costs backtracking or its memory.
BLANK = r"[\x01- ]*+(?:;[^\n]*+[\x01- ]*+)*+"
STRING_BODY = r'[^"\\]*+(?:\\[\s\S][^"\\]*+)*+'

_BLANK = re.compile(BLANK)
_MARK = re.compile(BLANK + r"([^;]?)")
_TOKEN = re.compile(
    BLANK
    + rf"""(?:
      (?P<int>-?[0-9]++)(?![\w.])
    | [&@]"(?P<name>{STRING_BODY})"
    | "(?P<string>{STRING_BODY})"
    | (?P<float>-?[0-9]++(?:\.[0-9]*+)?+(?:[eE][-+]?[0-9]{{1,9}})?+)(?![\w.])
    | SubResource\("(?P<sub>\w++)"\)
    | ExtResource\("(?P<ext>\w++)"\)
    | (?P<word>-inf\b|[A-Za-z_]\w*+)
    | (?P<open>[\[{{])
    )""",
    re.VERBOSE,
)
# Vectors and packed arrays make up most of a scene, so plain numbers are read in one match.
_PLAIN_NUMBER = r"-?[0-9]{1,18}+(?:\.[0-9]++)?+(?:e[-+]?[0-9]{1,3}+)?+"
_PLAIN_ARGUMENTS = re.compile(rf"\(({_PLAIN_NUMBER}(?:, {_PLAIN_NUMBER})*+)\)")
_CONSTANTS = {
    "true": True,
    "false": False,
    "null": None,
    "nil": None,
    "inf": math.inf,
    "-inf": -math.inf,
    "inf_neg": -math.inf,
    "nan": math.nan,
}
_REFERENCES = ("SubResource", "ExtResource", "Resource")


class LostError(Exception):
    """The text at `offset` makes no sense, so the end of the value is unknown."""

    def __init__(self, offset: int, message: str) -> None:
        self.offset = offset
        self.message = message


class ValueParser:
    """A strict parser also reports slips that lose nothing, such as the same value set twice."""

    def __init__(self, document: Document, strict: bool) -> None:
        self.strict = strict
        self.document = document
        self.text = document.text
        self.section: Section | None = None

    def report(self, offset: int, message: str, category: str = PARSE_ERROR) -> Broken:
        problem = self.document.problem_at(offset, category, message)
        self.document.problems.append(problem)
        if len(self.document.problems) >= MAX_SYNTAX_PROBLEMS:
            raise self.refusal(offset, f"gave up after {MAX_SYNTAX_PROBLEMS} problems")
        return Broken(problem)

    def refusal(self, offset: int, message: str) -> TresError:
        """Return the error that ends all reading, after the problems found so far."""
        return TresError(*self.document.problems, self.document.problem_at(offset, PARSE_ERROR, message))

    def skip_blank(self, offset: int) -> int:
        match = _BLANK.match(self.text, offset)
        assert match
        return match.end()

    def lost(self, offset: int, wanted: str) -> LostError:
        found = self.skip_blank(offset)
        return LostError(found if found < len(self.text) else offset, explain_stray(self.text, found, wanted))

    def mark(self, offset: int) -> tuple[str, int]:
        """Read the next character that is neither blank nor comment, or "" at the end of the file."""
        character = self.text[offset : offset + 1]
        if character > " " and character != ";":
            return character, offset + 1
        match = _MARK.match(self.text, offset)
        assert match
        return match[1], match.end()

    def expect(self, offset: int, wanted: str) -> int:
        character, end = self.mark(offset)
        if character != wanted:
            raise self.lost(offset, repr(wanted))
        return end

    def value(self, offset: int, depth: int = 0) -> tuple[object, int]:  # noqa: C901
        token = _TOKEN.match(self.text, offset)
        if token is None:
            raise self.lost(offset, "a value")
        kind = token.lastgroup or ""
        text, end = token[kind], token.end()
        try:
            if kind == "int":
                return int(text) if len(text) < 19 else read_int(text), end
            if kind == "name":
                return StringName(read_string(text)), end
            if kind == "string":
                return read_string(text), end
            if kind == "float":
                return read_float(text), end
            if kind == "sub":
                return self._sub_resource(text), end
            if kind == "ext":
                return self._ext_resource(text), end
        except BadValueError as bad:
            return self.report(token.start(kind), bad.message, bad.category), end
        if text in _CONSTANTS:
            return _CONSTANTS[text], end
        if depth >= MAX_NESTING:
            raise self.refusal(end, f"values are nested more than {MAX_NESTING} deep")
        if text == "[":
            return self._items(end, "]", depth + 1)
        if text == "{":
            return self._dictionary(end, "Variant", "Variant", depth + 1)
        if text == "Array":
            return self._typed_array(end, depth + 1)
        if text == "Dictionary":
            return self._typed_dictionary(end, depth + 1)
        if text == "Object":
            return self._object(end, depth + 1)
        return self._call(text, end, depth + 1)

    def _items(
        self, offset: int, closer: str, depth: int, last_comma: bool = True
    ) -> tuple[list[object], int]:
        items: list[object] = []
        while True:
            character, end = self.mark(offset)
            if character == closer and (last_comma or not items):
                return items, end
            item, offset = self.value(offset, depth)
            items.append(item)
            character, end = self.mark(offset)
            if character == closer:
                return items, end
            if character != ",":
                raise self.lost(offset, f"',' or {closer!r}")
            offset = end

    def _pairs(self, offset: int, closer: str, depth: int) -> tuple[list[object], list[object], int]:
        keys: list[object] = []
        values: list[object] = []
        while True:
            character, end = self.mark(offset)
            if character == closer:
                return keys, values, end
            key, offset = self.value(offset, depth)
            value, offset = self.value(self.expect(offset, ":"), depth)
            keys.append(key)
            values.append(value)
            character, end = self.mark(offset)
            if character == ",":
                offset = end
            elif character != closer:
                raise self.lost(offset, f"',' or {closer!r}")

    def _dictionary(
        self, offset: int, key_type: object, value_type: object, depth: int
    ) -> tuple[object, int]:
        keys, values, end = self._pairs(offset, "}", depth)
        try:
            keys, values = conform(keys, key_type, self.strict), conform(values, value_type, self.strict)
            require_distinct(keys, values, self.strict)
        except BadValueError as bad:
            return self.report(offset, bad.message, bad.category), end
        return Dictionary(list(zip(keys, values, strict=True)), key_type, value_type), end

    def _typed_array(self, offset: int, depth: int) -> tuple[object, int]:
        element_type, end = self._type(self.expect(offset, "["), depth)
        items, end = self._items(self.expect(self.expect(self.expect(end, "]"), "("), "["), "]", depth)
        end = self.expect(end, ")")
        try:
            typed = TypedArray(conform(items, element_type, self.strict))
        except BadValueError as bad:
            return self.report(offset, bad.message, bad.category), end
        typed.element_type = element_type
        return typed, end

    def _typed_dictionary(self, offset: int, depth: int) -> tuple[object, int]:
        key_type, end = self._type(self.expect(offset, "["), depth)
        value_type, end = self._type(self.expect(end, ","), depth)
        end = self.expect(self.expect(self.expect(end, "]"), "("), "{")
        dictionary, end = self._dictionary(end, key_type, value_type, depth)
        return dictionary, self.expect(end, ")")

    def _type(self, offset: int, depth: int) -> tuple[object, int]:
        token = _TOKEN.match(self.text, offset)
        if token is None or token.lastgroup not in ("word", "sub", "ext"):
            raise self.lost(offset, "a type")
        word = token["word"]
        if word is None or (word in _REFERENCES and self.mark(token.end())[0] == "("):
            return self.value(offset, depth - 1)
        return word, token.end()

    def _object(self, offset: int, depth: int) -> tuple[object, int]:
        """`Object(Class, "name": value)` is only described, as the class and its pairs; nothing is made."""
        class_name, end = self._type(self.expect(offset, "("), depth)
        names, values, end = self._pairs(self.expect(end, ","), ")", depth)
        return Builtin("Object", (class_name, *zip(names, values, strict=True))), end

    def _call(self, name: str, offset: int, depth: int) -> tuple[object, int]:
        name = OLD_NAMES.get(name, name)
        if name not in CONSTRUCTORS and name not in _REFERENCES:
            hint = did_you_mean(name, [*_CONSTANTS, *CONSTRUCTORS, *_REFERENCES, "Array", "Dictionary"])
            advice = " (text needs double quotes, and an enum is written as its number)"
            raise LostError(offset - len(name), f"{quote(name)} is not a value{advice}{hint}")
        arguments: list[object]
        if plain := _PLAIN_ARGUMENTS.match(self.text, offset):
            numbers, end = plain[1].split(", "), plain.end()
            arguments = [read_float(each) if "." in each or "e" in each else int(each) for each in numbers]
        else:
            # The engine takes a comma after the last string, but not after the last number.
            arguments, end = self._items(self.expect(offset, "("), ")", depth, name == "PackedStringArray")
        try:
            return self._construct(name, arguments), end
        except BadValueError as bad:
            broken = next((argument for argument in arguments if isinstance(argument, Broken)), None)
            return broken or self.report(offset, bad.message, bad.category), end

    def _construct(self, name: str, arguments: list[object]) -> object:
        if name in CONSTRUCTORS:
            return construct(name, arguments)
        match name, arguments:
            case "SubResource", [resource_id] if type(resource_id) in (str, int):
                return self._sub_resource(str(resource_id))
            case "ExtResource", [resource_id] if type(resource_id) in (str, int):
                return self._ext_resource(str(resource_id))
            case "Resource", [str()] | [str(), str()]:
                return Builtin(name, tuple(arguments))
        raise BadValueError(PARSE_ERROR, f"{name}() takes one string")

    def _sub_resource(self, resource_id: str) -> Section:
        section = self.document.sub_resources.get(resource_id)
        if section is None:
            raise BadValueError(PARSE_ERROR, f"no sub_resource with id {quote(resource_id)} is defined above")
        if section is self.section:
            raise BadValueError(PARSE_ERROR, f"reference cycle: {quote(resource_id)} refers to itself")
        section.referenced = True
        return section

    def _ext_resource(self, resource_id: str) -> object:
        if resource_id not in self.document.ext_resources:
            raise BadValueError(PARSE_ERROR, f"no ext_resource with id {quote(resource_id)} is defined above")
        return self.document.ext_resources[resource_id]
