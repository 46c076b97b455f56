"""The texts that a GDScript expression can give: literal parts, and holes for what only a run can tell.

Such expressions are nearly Python, so Python's parser reads them. What it cannot read is a hole.
"""

import ast
import itertools
import re
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gdsmoke.adoption.outline import STRING

_MOST_CHOICES = 16
_DEEPEST_LOOKUP = 6
_GDSCRIPT_ONLY = re.compile(rf"[&^]?(?P<string>{STRING})|&&|\|\||!(?!=)|\$|\bawait\b|\bas \w+")
_IN_PYTHON = {"&&": " and ", "||": " or ", "!": " not "}
_PLACEHOLDER = re.compile(r"(%[-+\d.*]*[a-zA-Z%])")
_FIELD = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True)
class Hole:
    expression: str
    is_number: bool = False  # Known only of what `%d` formats.


Template = tuple[str | Hole, ...]
# The expressions that a name may stand for: none if it is not known.
Lookup = Callable[[str], list[str]]


def templates_of(arguments: Iterable[str], lookup: Lookup, depth: int = 0) -> list[Template]:
    """Each text that the arguments may give, side by side."""
    reader = _Reader(lookup, depth)
    return _joined(reader.read_source(argument) for argument in arguments)


def merged(parts: Iterable[str | Hole]) -> Template:
    result: list[str | Hole] = []
    for part in filter(None, parts):
        if result and isinstance(part, str) and isinstance(result[-1], str):
            result[-1] += part
        else:
            result.append(part)
    return tuple(result)


def sample(template: Template, filler: str = "7") -> str:
    return "".join(part if isinstance(part, str) else filler for part in template)


def _joined(pieces: Iterable[list[Template]]) -> list[Template]:
    choices = itertools.islice(itertools.product(*pieces), _MOST_CHOICES)
    return [merged(itertools.chain(*choice)) for choice in choices]


@dataclass(frozen=True)
class _Reader:
    lookup: Lookup
    depth: int

    def read_source(self, source: str) -> list[Template]:
        python = _GDSCRIPT_ONLY.sub(lambda found: found["string"] or _IN_PYTHON.get(found[0], ""), source)
        try:
            with warnings.catch_warnings(action="ignore"):
                return self._read(ast.parse(f"({python})", mode="eval").body)
        except (SyntaxError, ValueError, RecursionError):
            return [(Hole(source),)]

    def _read(self, node: ast.expr) -> list[Template]:
        match node:
            case ast.Constant(str(text)):
                return [(text,)]
            case ast.IfExp(_, one, other):
                return self._read(one) + self._read(other)
            case ast.BinOp(left, ast.Add(), right) if self._has_text(
                joined := _joined([self._read(left), self._read(right)])
            ):
                return joined
            case ast.BinOp(left, ast.Mod(), right):
                values = right.elts if isinstance(right, ast.List) else [right]
                return [each for form in self._read(left) for each in self._with_percent(form, values)]
            case ast.Call(ast.Attribute(left, "format"), [fields]):
                return [each for form in self._read(left) for each in self._with_fields(form, fields)]
            case ast.Call(ast.Name("str"), arguments):
                return _joined(map(self._read, arguments))
            case ast.Name(name) | ast.Call(ast.Name(name), []) if self.depth < _DEEPEST_LOOKUP:
                meanings = [templates_of([each], self.lookup, self.depth + 1) for each in self.lookup(name)]
                if self._has_text(found := list(itertools.chain(*meanings))):
                    return found
        return [(Hole(ast.unparse(node)),)]

    @staticmethod
    def _has_text(templates: list[Template]) -> bool:
        return any(sample(template, "") for template in templates)

    def _with_percent(self, form: Template, values: list[ast.expr]) -> list[Template]:
        waiting = iter(values)

        def fill(placeholder: str) -> list[Template]:
            if placeholder == "%%":
                return [("%",)]
            value = next(waiting, ast.Name("_"))
            return (
                self._read(value)
                if placeholder == "%s"
                else [(Hole(ast.unparse(value), placeholder.endswith("d")),)]
            )

        return _filled(form, _PLACEHOLDER, fill)

    def _with_fields(self, form: Template, fields: ast.expr) -> list[Template]:
        values: dict[str, ast.expr] = {}
        if isinstance(fields, ast.List):
            values = {str(index): value for index, value in enumerate(fields.elts)}
        elif isinstance(fields, ast.Dict):
            keys = [ast.unparse(key).strip("'") if key else "" for key in fields.keys]
            values = dict(zip(keys, fields.values, strict=True))
        return _filled(form, _FIELD, lambda key: self._read(values[key]) if key in values else [(Hole(key),)])


def _filled(form: Template, slot: re.Pattern[str], fill: Callable[[str], list[Template]]) -> list[Template]:
    pieces: list[list[Template]] = []
    for part in form:
        if isinstance(part, Hole):
            pieces.append([(part,)])
        else:
            for at, text in enumerate(slot.split(part)):
                literal: list[Template] = [(text,)]
                pieces.append(fill(text) if at % 2 else literal)
    return _joined(pieces)
