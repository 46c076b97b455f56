"""Reads a table's GDScript schema from its source, in the registry's terms, so that no engine is needed."""

from pathlib import Path

from gdrules.results import Plain
from gdsource.expressions import Tokens, compact, split
from gdsource.project import Project
from gdsource.statements import Statement


class SchemaError(Exception):
    """The source lacks a declaration, or works it out in a way that only the engine could follow."""


class TwinSchema:
    def __init__(self, game: Path, table_class: str) -> None:
        self._project = Project(game)
        self._table = self._members(table_class)
        rows = _declared_type(self._member(self._table, "rows"))
        self._row = self._members(rows.removeprefix("Array[").removesuffix("]"))

    def fields(self) -> Plain:
        exported = [member for member in self._row.values() if _exports(member)]
        return {member.name: self._field(member) for member in exported}

    def constant(self, name: str) -> int:
        """Returns an integer constant of the table."""
        return self._integer(_initial_value(self._member(self._table, name)), self._table)

    def _field(self, member: Statement) -> Plain:
        declared = _declared_type(member)
        owner, _, name = declared.rpartition(".")
        scope = self._members(owner) if owner else self._row
        if name in scope and scope[name].kind == "enum":
            return {"type": "enum", "enum": self._enum(scope[name], scope)}
        for annotation in member.annotations:
            if annotation.name == "export_range":
                hints = [compact(argument).strip("\"'") for argument in annotation.arguments]
                ends = zip(annotation.arguments, ("or_less", "or_greater"), strict=False)
                bounds = [None if hint in hints else self._integer(end, self._row) for end, hint in ends]
                return {"type": declared, "range": bounds}
        return {"type": declared}

    def _enum(self, enum: Statement, scope: dict[str, Statement]) -> list[str]:
        """Returns the members in the order of their numbers, with any number that is not its place."""
        numbers, number = {}, -1
        for member in split(enum.tokens[3:-1]):
            number = self._integer(member[2:], scope) if member[2:] else number + 1
            numbers[member[0].text.lower()] = number
        ordered = enumerate(sorted(numbers, key=numbers.__getitem__))
        return [name if numbers[name] == place else f"{name} = {numbers[name]}" for place, name in ordered]

    def _integer(self, tokens: Tokens, scope: dict[str, Statement]) -> int:
        text = compact(tokens)
        owner, _, name = text.rpartition(".")
        if name.isidentifier():
            scope = self._members(owner) if owner else scope
            return self._integer(_initial_value(self._member(scope, name)), scope)
        try:
            return int(text, 0)
        except ValueError:
            raise SchemaError(f"`{text}` is neither an integer nor the name of one") from None

    def _members(self, class_name: str) -> dict[str, Statement]:
        """Returns a class's declarations by name, the inherited ones included."""
        scripts = list(self._project.classes.get(class_name, ())[:1])
        if not scripts:
            raise SchemaError(f"no script declares the class {class_name}")
        while (base := self._project.base_script(scripts[0])) and base not in scripts:
            scripts.insert(0, base)
        bodies = (self._project.outline(script).script.body for script in scripts)
        return {statement.name: statement for body in bodies for statement in body}

    def _member(self, scope: dict[str, Statement], name: str) -> Statement:
        if name not in scope:
            raise SchemaError(f"{name} is not declared")
        return scope[name]


def _exports(member: Statement) -> bool:
    return member.kind == "var" and any(each.name.startswith("export") for each in member.annotations)


def _declared_type(member: Statement) -> str:
    """Returns the type after the colon, or for `:=` that of a plain literal or of an enum's member."""
    if declared := compact(member.tokens[2:]).partition("=")[0].removeprefix(":"):
        return declared
    value = _initial_value(member)
    if value and value[0].kind == "string":
        return "String"
    text = compact(value)
    return "int" if text.lstrip("-").isdecimal() else text.rpartition(".")[0]


def _initial_value(member: Statement) -> Tokens:
    signs = [index for index, token in enumerate(member.tokens) if token.text in ("=", ":=")]
    return member.tokens[signs[0] + 1 :] if signs else ()
