"""A script together with its base classes: what it prints, how it ends and what it writes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gdsmoke.adoption.branches import Exit, exit_of
from gdsmoke.adoption.outline import Call, Function, Statement, outline_of, without_strings
from gdsmoke.adoption.templates import Hole, Lookup, Template, merged, sample, templates_of

_ENTRY_POINTS = ("_init", "_initialize", "_enter_tree", "_ready", "_process", "_physics_process")
_LAST_WORDS = ("_finalize", "_exit_tree", "_notification")
_PRINTS = {"print": "", "printerr": "", "print_rich": "", "printraw": "", "prints": " ", "printt": "\t"}
_ASSIGNMENT = re.compile(
    r"(?:(?:static )?var |const |self\.)?(\w+)\s*(?::\s*[\w\[\]]*\s*)?(\+?=)(?!=)(.+)", re.DOTALL
)
_DECORATION = re.compile(r"\[/?(?:[bius]|code|center|right|indent|url|(?:[bf]g)?color)(?:=[^\]]*)?\]")
_ANSI = re.compile(r"\x1b\[[\d;]*m")
_WRITES = re.compile(
    r".*\.save(?:_png|_jpg|_webp|_exr|_to_wav)|ProjectSettings\.save|ResourceSaver\.save"
    r"|DirAccess\.(?:remove|rename|copy)_absolute|OS\.move_to_trash"
)


@dataclass(frozen=True)
class Line:
    """A line that may be printed. With a wrapper such as `_log(text)`, the statement is its call."""

    template: Template
    statement: Statement
    function: Function
    to_stderr: bool
    one_of_several: bool  # As in `"OK" if ok else "FAIL"`.
    reported_by: Statement | None = None  # The print in a helper such as `_fail`, which was given this text.

    @property
    def text(self) -> str:
        return sample(self.template)

    @property
    def passes_on_a_parameter(self) -> bool:
        holes = {part.expression for part in self.template if isinstance(part, Hole)}
        return not holes.isdisjoint(self.function.parameters)


class Program:
    def __init__(self, sources: list[str]) -> None:
        """The script's own source comes first, then those of its base classes."""
        outlines = [outline_of(source) for source in sources]
        self._members = [member for outline in outlines for member in outline.members]
        self._by_name: dict[str, list[Function]] = defaultdict(list)
        for function in (function for outline in outlines for function in outline.functions):
            overrides = self._by_name[function.name]
            if not overrides or any("super" in each.text for each in overrides[-1].head.walk()):
                overrides.append(function)
        self._defined = [function for functions in self._by_name.values() for function in functions]

    @property
    def starts_by_itself(self) -> bool:
        return any(name in self._by_name for name in _ENTRY_POINTS)

    @cached_property
    def functions(self) -> list[Function]:
        """Those that may run without a player: named from an entry point on, or found as `test_*`."""
        reached = [
            function
            for function in self._defined
            if function.name in (*_ENTRY_POINTS, *_LAST_WORDS)
            or re.match("_?test|_on_.*timeout", function.name)
        ]
        for function in reached:
            named = {word for each in function.head.walk() for word in re.findall(r"\w+", each.text)}
            reached += [each for each in self._defined if each.name in named and each not in reached]
        return reached

    @cached_property
    def calls(self) -> list[tuple[Function, Statement, Call]]:
        return [
            (function, statement, call)
            for function in self.functions
            for statement in function.head.walk()
            for call in statement.calls
        ]

    @cached_property
    def exits(self) -> dict[Statement, Exit]:
        statements = (each for function in self.functions for each in function.head.walk())
        return {statement: ending for statement in statements if (ending := exit_of(statement))}

    @cached_property
    def lines(self) -> list[Line]:
        return [
            line
            for function, statement, call in self.calls
            if call.name in _PRINTS
            for line in self._printed_by(function, statement, call)
        ]

    def uses(self, *names: str) -> bool:
        return any(call.name in names for _, _, call in self.calls)

    def mentions(self, pattern: str) -> bool:
        return any(
            re.search(pattern, each.text) for function in self.functions for each in function.head.walk()
        )

    def callers_of(self, function: Function) -> list[tuple[Function, Statement, Call]]:
        return [each for each in self.calls if each[2].name == function.name and each[0] is not function]

    def as_called(self, line: Line) -> Iterator[Line]:
        """The line with its function's parameters filled in, at each call."""
        for caller, statement, call in self.callers_of(line.function):
            given = dict(zip(line.function.parameters, call.arguments, strict=False))
            choices: list[Template] = [()]
            for part in line.template:
                filled: list[Template] = [(part,)]
                if isinstance(part, Hole) and part.expression in given:
                    filled = templates_of([given[part.expression]], self._lookup(caller))
                choices = [(*start, *end) for start in choices for end in filled]
            for template in (each for choice in choices for each in _split_lines(choice)):
                yield Line(
                    template, statement, caller, line.to_stderr, line.one_of_several or len(choices) > 1
                )

    @cached_property
    def written_paths(self) -> list[str]:
        """How each path that it writes or removes begins: empty if that is not known."""
        paths = []
        for function, _, call in self.calls:
            opens = call.name.startswith("FileAccess.open") and "WRITE" in "".join(call.arguments[1:])
            if opens or _WRITES.fullmatch(call.name):
                path = call.arguments[:1] if opens else call.arguments[-1:] or ['"res://project.godot"']
                paths += [sample(each, "*") for each in templates_of(path, self._lookup(function))]
        return paths

    def _printed_by(self, function: Function, statement: Statement, call: Call) -> Iterator[Line]:
        gap = repr(_PRINTS[call.name])
        arguments = [each for argument in call.arguments for each in (gap, argument)][1:]
        choices = templates_of(arguments, self._lookup(function))
        for choice in choices:
            plain = _without_markup(choice) if call.name == "print_rich" else choice
            for template in _split_lines(plain):
                yield Line(template, statement, function, call.name == "printerr", len(choices) > 1)

    def _lookup(self, function: Function) -> Lookup:
        def meanings(name: str) -> list[str]:
            if name in function.parameters:
                return []
            if name in self._by_name:
                body = self._by_name[name][0].head.walk()
                return [each.text[len("return ") :] for each in body if each.text.startswith("return ")]
            local = [each for each in self._assignments.get(name, ()) if function.head in each[0].enclosing]
            is_local = any(statement.text.startswith(("var ", "const ")) for statement, _ in local)
            values = [value for _, value in (local if is_local else self._assignments.get(name, []))]
            return [] if "" in values else [value for value in values if value != '""']

        return meanings

    @cached_property
    def _assignments(self) -> dict[str, list[tuple[Statement, str]]]:
        """By name. A value that is added to is unknown, and so empty."""
        assignments = defaultdict(list)
        for statement in (*self._members, *(each for f in self._defined for each in f.head.walk())):
            if found := _ASSIGNMENT.match(without_strings(statement.text)):
                value = statement.text[found.start(3) :].strip() if found[2] == "=" else ""
                assignments[found[1]].append((statement, value))
        return assignments


def _without_markup(template: Template) -> Template:
    """A tag may hold a hole, as in `[color=%s]`, so holes get stand-ins meanwhile."""
    text = "".join(part if isinstance(part, str) else f"\0{at}\0" for at, part in enumerate(template))
    text = _DECORATION.sub("", text).replace("[lb]", "[").replace("[rb]", "]")
    return merged(template[int(part)] if at % 2 else part for at, part in enumerate(text.split("\0")))


def _split_lines(template: Template) -> list[Template]:
    lines: list[list[str | Hole]] = [[]]
    for part in template:
        first, *others = _ANSI.sub("", part).split("\n") if isinstance(part, str) else [part]
        lines[-1].append(first)
        lines += [[text] for text in others]
    return [template for line in lines if sample(template := merged(line)).strip()]
