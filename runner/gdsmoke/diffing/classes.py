"""Reads what each script offers: its public methods, properties and signals, with their types."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from gdsmoke.calls.variant_types import NUMBER_TYPES
from gdsource.expressions import Tokens, compact, split
from gdsource.outline import function_of
from gdsource.project import Project
from gdsource.statements import Statement
from gdsource.tokens import Token, literal_string, string_value

ENUM, OBJECT = "enum", "object"
GENERATOR = "RandomNumberGenerator"

_PLAIN = {
    *("bool", "int", "float", "String", "StringName", "NodePath", "Array", "Dictionary", "void"),
    *("PackedStringArray", "Callable", "Signal", "RID", *NUMBER_TYPES),
}
_ENUMS_OF_THE_ENGINE = ("Error", "Key", "MouseButton", "JoyButton", "JoyAxis", "Side", "Orientation")
_SEEDING = re.compile(r"\. seed =|\b(set_)?seed \(")
_UNSTEADY = re.compile(r"\bTime \.")
_BY_NAME = r'(?:(?:get|set|call|has_method)\(&?")?'
_CONTAINER = re.compile(r"(Array|Dictionary)\[(.+)\]")


class Type(NamedTuple):
    name: str = ""  # This is a built-in type, ENUM or OBJECT. It is empty where nothing is declared.
    items: tuple["Type", ...] = ()
    values: tuple[int, ...] = ()
    # An object's class is a script's path, that path with `::Inner`, or the name of a class of the engine.
    of: str = ""


class TypedName(NamedTuple):
    name: str
    type: Type
    is_optional: bool = False
    likely: Type = Type()  # This is the type of its default.
    members: tuple[str, ...] = ()  # The script uses these on it, or on an untyped array's items.


class Method(NamedTuple):
    parameters: tuple[TypedName, ...] = ()
    returns: Type = Type()
    is_static: bool = False
    seeds: bool = False  # It seeds a generator with its argument.
    is_unsteady: bool = False  # It reads the clock.


@dataclass
class Class:
    """It includes what it inherits from other scripts."""

    native: str = "RefCounted"
    lineage: tuple[str, ...] = ()
    is_abstract: bool = False
    constructor: Method | None = field(default_factory=Method)
    methods: dict[str, Method] = field(default_factory=dict)
    properties: dict[str, TypedName] = field(default_factory=dict)
    with_setters: frozenset[str] = frozenset()
    signals: tuple[str, ...] = ()
    has_all_signals: bool = True

    @property
    def has_generator(self) -> bool:
        is_public = any(each.type.of == GENERATOR for each in self.properties.values())
        return is_public or any(each.seeds for each in self.methods.values())

    @property
    def is_node(self) -> bool:
        return not re.fullmatch(
            r"RefCounted|Object|Resource\w*|AStar\w*|Rich\w+Effect|Random\w+", self.native
        )


class Classes:
    """The classes of one project."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._read: dict[str, Class] = {}

    def of(self, key: str) -> Class:
        if key not in self._read:
            self._read[key] = Class(native=key)  # A class that extends itself finds this.
            if body := self.body(key):
                self._read[key] = self._read_class(key, body)
        return self._read[key]

    def body(self, key: str) -> Statement | None:
        path, *inner = key.split("::")
        if not (path.endswith(".gd") and path in self.project.files):
            return None
        body: Statement | None = self.project.outline(path).script
        for name in inner:
            body = body and next(
                (each for each in body.body if each.kind == "class" and each.name == name), None
            )
        return body

    def handler(self, key: str, name: str) -> Method | None:
        """Gives a method of the class or of its bases, even a private one."""
        for each in self.of(key).lineage:
            members = body.body if (body := self.body(each)) else []
            if found := next((one for one in members if one.kind == "func" and one.name == name), None):
                return self._method(each, found)
        return None

    def script_of(self, path: str | None) -> str | None:
        """Gives the script of a scene's root or of a resource, or the script itself."""
        seen = set()
        while path and path.endswith((".tscn", ".tres")) and path not in seen:
            seen.add(path)
            document = self.project.document(path)
            root = document.nodes[0] if document.nodes else document.resource
            link = root and (root.properties.get("script") or getattr(root, "instance", None))
            path = self.project.resolve(getattr(link, "path", ""), path)
        return path if path and path.endswith(".gd") else None

    def _read_class(self, key: str, body: Statement) -> Class:
        base = self.of(self._base(key, body))
        methods, properties, constructor = dict(base.methods), dict(base.properties), base.constructor
        setters, signals = set(base.with_setters), [*base.signals]
        for member in body.body:
            if member.kind == "func" and member.name == "_init":
                constructor = self._method(key, member)
            elif member.name.startswith("_"):
                continue
            elif member.kind == "func":
                methods[member.name] = self._method(key, member)
            elif member.kind == "var":
                properties[member.name] = self._property(key, member)
                if any(each.name == "set" for each in member.body) or "set=" in compact(member.tokens):
                    setters.add(member.name)
            elif member.kind == "signal":
                signals.append(member.name)
        is_abstract = "::" in key or self.project.header(key).is_abstract
        lineage = (key, *base.lineage)
        return Class(
            base.native,
            lineage,
            is_abstract,
            constructor,
            methods,
            properties,
            frozenset(setters),
            (*signals,),
        )

    def _base(self, key: str, body: Statement) -> str:
        for statement in (body, *body.body):
            words = [token.text for token in statement.tokens]
            if "extends" in words[:3] and (base := statement.tokens[words.index("extends") + 1 :]):
                if base[0].kind == "string":
                    return self.project.resolve(string_value(base[0]), key.partition("::")[0]) or "RefCounted"
                return self._named(compact(base), key.rpartition("::")[0]).of or "RefCounted"
        return "RefCounted"

    def _method(self, key: str, statement: Statement) -> Method:
        function = function_of(statement)
        parameters = []
        for each in function.parameters:
            if not each.is_variadic:
                likely = self._type_of_value(each.default, key)
                is_inferred = f"{each.name}:=" in compact(statement.tokens)
                declared = likely if is_inferred else self._named(each.type, key)
                used = _members_used(each.name, declared, statement)
                parameters.append(TypedName(each.name, declared, bool(each.default), likely, used))
        code = " ".join(token.text for each in statement.walk() for token in each.tokens)
        takes_number = len(parameters) == 1 and parameters[0].type.name in ("int", "")
        seeds = takes_number and "seed" in statement.name and bool(_SEEDING.search(code))
        returns, is_unsteady = self._named(function.return_type, key), bool(_UNSTEADY.search(code))
        return Method((*parameters,), returns, statement.is_static, seeds, is_unsteady)

    def _property(self, key: str, statement: Statement) -> TypedName:
        declared, value = _declaration(statement)
        likely = self._type_of_value(value, key)
        kind = self._named(declared, key) if declared else likely
        used = _members_used(statement.name, kind, statement)
        return TypedName(statement.name, kind, likely=likely, members=used)

    def _type_of_value(self, tokens: Tokens, key: str) -> Type:
        tokens = tokens[1:] if tokens and tokens[0].text == "-" else tokens
        if not tokens:
            return Type()
        first, text = tokens[0], compact(tokens)
        if first.kind in ("number", "string"):
            is_name = first.text.startswith("&")
            kind = "String" if first.kind == "string" else type(literal(first)).__name__
            return Type("StringName" if is_name else kind)
        if plain := {"true": "bool", "false": "bool", "[": "Array", "{": "Dictionary"}.get(first.text):
            return Type(plain)
        if first.text in _PLAIN:
            return Type(first.text)
        if text.partition("(")[0].endswith(".new"):
            return self._named(text.partition(".new")[0], key)
        if (enum := self._named(text.rpartition(".")[0], key)).name == ENUM:
            return enum
        constant = self._find(text, key)
        if constant and constant[1].kind == "const" and constant[1].tokens[-1].text != text:
            declared, value = _declaration(constant[1])
            return self._named(declared, constant[0]) if declared else self._type_of_value(value, "")
        return Type()

    def _named(self, text: str, key: str) -> Type:
        if container := _CONTAINER.fullmatch(text):
            return Type(container[1], tuple(self._named(each, key) for each in container[2].split(",")))
        if text in _PLAIN or text in ("", "Variant"):
            return Type(text.replace("Variant", ""))
        found = Type(OBJECT, of=key)
        for index, part in enumerate(text.split(".")):
            if member := self._find(part, found.of):
                found = self._declared_by(*member)
            elif index:
                return Type(ENUM, values=(0, 1, 2)) if found.of else Type()
            else:
                path = self.project.autoloads.get(part, part)
                found = Type(OBJECT, of=self.script_of(self.project.resolve(path)) or part)
        return Type(ENUM, values=(0, 1, 2)) if text in _ENUMS_OF_THE_ENGINE else found

    def _declared_by(self, key: str, member: Statement) -> Type:
        if member.kind == "enum":
            return Type(ENUM, values=tuple(enum_values(member).values()))
        if member.kind == "class":
            return Type(OBJECT, of=f"{key}::{member.name}")
        paths = (literal_string(call.arguments[0]) for call in member.calls if call.arguments)
        script = self.project.resolve(next(paths, None) or "", key.partition("::")[0])
        return Type(OBJECT, of=script) if script else Type()

    def _find(self, name: str, key: str) -> tuple[str, Statement] | None:
        for scope in self._scopes(key):
            body = self.body(scope)
            for member in body.body if body else ():
                if member.kind in ("enum", "class", "const") and member.name == name:
                    return scope, member
        return None

    def _scopes(self, key: str) -> Iterator[str]:
        """Yields the class, those around it, and the scripts that it extends."""
        while "::" in key:
            yield key
            key = key.rpartition("::")[0]
        if key.endswith(".gd"):
            yield from (each for each in self.project.lineage(key) if each.endswith(".gd"))


def shared_class(old: Class, new: Class) -> Class:
    """Gives the members that can be used in the same way on both."""
    methods = {name: shared_method(old.methods.get(name), each) for name, each in new.methods.items()}
    properties = {name: _shared(old.properties.get(name), each) for name, each in new.properties.items()}
    return replace(
        new,
        is_abstract=old.is_abstract or new.is_abstract or not old.lineage,
        constructor=shared_method(old.constructor, new.constructor),
        methods={name: each for name, each in methods.items() if each},
        properties={name: each for name, each in properties.items() if each},
        signals=tuple(name for name in new.signals if name in old.signals),
        has_all_signals=old.signals == new.signals,
    )


def shared_method(old: Method | None, new: Method | None) -> Method | None:
    """A new optional parameter, or a type where there was none, still lets the old calls be made."""
    if not (old and new) or old.is_static > new.is_static or not _agree(old.returns, new.returns):
        return None
    parameters = []
    for one, other in zip_longest(old.parameters, new.parameters):
        if one and other and (both := _shared(one, other)):
            parameters.append(both)
        elif (one and other) or not (one or other).is_optional:
            return None
    return old._replace(parameters=(*parameters,), returns=new.returns if new.returns.name else old.returns)


def _shared(old: TypedName | None, new: TypedName) -> TypedName | None:
    if old is None or not _agree(old.type, new.type):
        return None
    kind = max(new.type, old.type, key=lambda each: (bool(each.name), len(each.items)))
    if old.type.values and new.type.values:
        kind = kind._replace(values=tuple(each for each in new.type.values if each in old.type.values))
    return new._replace(type=kind, is_optional=old.is_optional and new.is_optional)


def _agree(old: Type, new: Type) -> bool:
    is_same = (old.name, old.of) == (new.name, new.of) and all(map(_agree, old.items, new.items))
    return is_same or not (old.name and new.name)


def _members_used(name: str, declared: Type, member: Statement) -> tuple[str, ...]:
    """Looks in the function, or else at all that has this name or that the function stores it in."""
    if "/" in declared.of:
        return ()
    if declared == Type("Array"):
        return _members_used_on_items(name, member.source)
    own = member.source[member.start : member.outer_end]
    holders = [name, *re.findall(rf"(\w+) = {re.escape(name)}\s*$", own, re.MULTILINE)]
    use = re.compile(rf"(?<![\w./$%])(?:{'|'.join(map(re.escape, holders))})\.{_BY_NAME}(\w+)")
    return tuple(dict.fromkeys(use.findall(own) or use.findall(member.source)))


def _members_used_on_items(name: str, source: str) -> tuple[str, ...]:
    item = rf"\b{re.escape(name)}\[[^\]]*\]"
    holders = re.findall(rf"\b(?:for|var) (\w+)[\w :]*(?: in {re.escape(name)}\b|= {item})", source)
    use = "|".join([item, *(rf"(?<![\w.]){each}" for each in holders)])
    return tuple(dict.fromkeys(re.findall(rf"(?:{use})\.(\w+)", source)))


def _declaration(statement: Statement) -> tuple[str, Tokens]:
    """Gives the declared type of a variable or a constant, and its value."""
    tokens = statement.tokens[2 + statement.is_static :]
    sign = next((index for index, token in enumerate(tokens) if token.text in ("=", ":=")), len(tokens))
    return compact(tokens[1:sign]).partition(":")[0], tokens[sign + 1 :]


def enum_values(statement: Statement) -> dict[str, int]:
    opener = next((index for index, token in enumerate(statement.tokens) if token.text == "{"), 0)
    values, value = {}, -1
    for entry in split(statement.tokens[opener + 1 : -1]):
        try:
            value = int(compact(entry[2:]), 0)
        except ValueError:
            value += 1
        values[entry[0].text] = value
    return values


def literal(token: Token) -> Any:
    if token.kind == "string":
        return string_value(token)
    text = token.text.replace("_", "").lower()
    try:
        return int(text, 0 if text.startswith(("0x", "0b")) else 10)
    except ValueError:
        return 0 if text.startswith(("0x", "0b")) else float(text)
