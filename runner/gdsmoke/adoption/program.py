"""A script together with its base classes: the statements that can run, and the lines that they print."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from gdsmoke.adoption.templates import HOLES, Values, sample, templates_of
from gdsmoke.judging.guesses import classify
from gdsmoke.judging.markers import Marker
from gdsmoke.judging.spellings import CROSSES, TICKS
from gdsmoke.process.lines import without_colour
from gdsource.expressions import Call, Tokens, compact
from gdsource.outline import Function, Outline
from gdsource.statements import Statement
from gdsource.tokens import literal_string

_ENTRY_POINTS = ("_init", "_initialize", "_enter_tree", "_ready", "_process", "_physics_process")
_CALLED_UNSEEN = re.compile(r"_finalize$|_exit_tree$|_notification$|_?test|_on_.*timeout")
_GAPS = {"print": "", "printerr": "", "print_rich": "", "printraw": "", "prints": " ", "printt": "\t"}
_BBCODE = re.compile(r"\[/?(?:[bius]|code|center|right|indent|url|(?:[bf]g)?color)(?:=[^\]]*)?\]")
_WRITES = re.compile(
    r".*\.save(?:_png|_jpg|_webp|_exr|_to_wav)|ProjectSettings\.save|ResourceSaver\.save"
    r"|DirAccess\.(?:remove|rename|copy)_absolute|OS\.move_to_trash"
)


class Exit(Enum):
    ZERO = auto()
    FAILING = auto()
    COMPUTED = auto()


@dataclass(frozen=True)
class PrintedLine:
    """A line that may be printed. With a wrapper such as `_log(text)`, the statement is its call."""

    template: str
    statement: Statement
    to_stderr: bool
    is_one_of_several: bool  # It is chosen within its statement, as in `"OK" if ok else "KO"`.

    @property
    def text(self) -> str:
        return sample(self.template)

    @cached_property
    def marker(self) -> Marker | None:
        return Marker.FAIL if self.text.lstrip().startswith("ERROR:") else classify(self.text)[0]


class Program:
    def __init__(self, outlines: list[Outline]) -> None:
        """The script's own outline comes first, and then those of its base classes."""
        self._functions: dict[str, list[Function]] = defaultdict(list)
        for function in (function for outline in outlines for function in outline.functions):
            overrides = self._functions[function.name]
            if not overrides or "super" in _names_in(overrides[-1].statement.walk()):
                overrides.append(function)
        members = [each for outline in outlines for each in outline.script.body]
        self._constants = _assigned(each for each in members if each.kind == "const")

    @cached_property
    def statements(self) -> list[Statement]:
        """These run without a player: their function is named from an entry point on, or is a `test_*`."""
        return self.reached_outside()

    def reached_outside(self, *kinds: str) -> list[Statement]:
        reached = [name for name in self._functions if name in _ENTRY_POINTS or _CALLED_UNSEEN.match(name)]
        statements: list[Statement] = []
        for name in reached:
            own = [each for function in self._functions[name] for each in function.statement.walk()]
            own = [each for each in own if not any(block.kind in kinds for block in each.enclosing)]
            reached += sorted(_names_in(own) & self._functions.keys() - set(reached))
            statements += own
        return statements

    @cached_property
    def calls(self) -> list[tuple[Statement, Call]]:
        return [(statement, call) for statement in self.statements for call in statement.calls]

    @cached_property
    def exits(self) -> dict[Statement, Exit]:
        return {each: ending for each in self.statements if (ending := _exit_of(each))}

    @cached_property
    def lines(self) -> list[PrintedLine]:
        lines: list[PrintedLine] = []
        wrapped = set()
        for statement, call in self.calls:
            for function in self._called(call):
                given = {each.name: [value] for each, value in zip(function.parameters, call.arguments)}  # noqa: B905
                for inner in (each for each in function.statement.body if _passes_on(each, function)):
                    wrapped.add(inner)
                    lines += _printed(inner, self._values(statement) | given, statement)
        printing = {each: None for each, call in self.calls if call.callee in _GAPS and each not in wrapped}
        return lines + [line for each in printing for line in _printed(each, self._values(each), each)]

    @cached_property
    def passes(self) -> list[PrintedLine]:
        return [line for line in self.lines if line.marker is Marker.PASS]

    @cached_property
    def failing(self) -> set[Statement]:
        """These statements make any row red."""
        return {
            *(each for each, call in self.calls if call.callee in ("assert", "push_error")),
            *(each for each, ending in self.exits.items() if ending is Exit.FAILING),
            *(each.statement for each in self.lines if each.marker in (Marker.FAIL, Marker.LIKELY_FAIL)),
        }

    @cached_property
    def written_paths(self) -> list[str]:
        """These are the paths that it writes or removes, with `*` for what is not known."""
        paths = []
        for statement, call in self.calls:
            opens = call.callee.startswith("FileAccess.open") and "WRITE" in statement.text
            if opens or _WRITES.fullmatch(call.callee):
                paths += templates_of(
                    call.arguments[:1] if opens else call.arguments[-1:], self._values(statement)
                )
        return [sample(each, "*") or "res://project.godot" for each in paths]

    def uses(self, *callees: str) -> bool:
        return any(call.callee in callees for _, call in self.calls)

    def mentions(self, pattern: str) -> bool:
        return any(re.search(pattern, each.text) for each in self.statements)

    def body_of(self, name: str) -> list[Statement]:
        return [each for function in self._functions.get(name, [])[:1] for each in function.statement.body]

    def lines_of(self, statements: list[Statement]) -> list[PrintedLine]:
        return [line for line in self.lines if line.statement in statements]

    def any_leads_to(self, statements: list[Statement], wanted: set[Statement]) -> bool:
        """Says whether one of the statements is wanted, or calls a function that holds one that is."""
        called = (function for each in statements for function in self.functions_called_by(each))
        return not wanted.isdisjoint(statements) or any(not wanted.isdisjoint(each.walk()) for each in called)

    def functions_called_by(self, statement: Statement) -> list[Statement]:
        return [each.statement for call in statement.calls for each in self._called(call)]

    def _called(self, call: Call) -> list[Function]:
        return (
            self._functions.get(call.name.text, []) if compact(call.receiver) in ("", "self", "super") else []
        )

    def _values(self, statement: Statement) -> dict[str, list[Tokens]]:
        local = _assigned(statement.function.walk()) if statement.function else {}
        return self._constants | local


def _names_in(statements: Iterable[Statement]) -> set[str]:
    """Strings count too, because `call_deferred("_run")` names a function."""
    return {literal_string([token]) or token.text for each in statements for token in each.tokens}


def _assigned(statements: Iterable[Statement]) -> dict[str, list[Tokens]]:
    """Gives the values that each name is given. A name that is added to is left out, as unknown."""
    values: dict[str, list[Tokens]] = defaultdict(list)
    added_to = set()
    for each in statements:
        signs = [at for at, token in enumerate(each.tokens) if token.text in ("=", ":=", "+=")]
        if signs and (each.kind in ("var", "const") or signs[0] == 1):
            name = each.name or each.tokens[0].text
            values[name].append(each.tokens[signs[0] + 1 :])
            added_to |= {name} if each.tokens[signs[0]].text == "+=" else set()
    return {name: each for name, each in values.items() if name not in added_to}


def _passes_on(statement: Statement, function: Function) -> bool:
    """Says whether the statement prints a parameter of its function, and makes no choice of its own."""
    names = {each.name for each in function.parameters}
    prints = any(call.callee in _GAPS for call in statement.calls)
    return bool(prints and names & _names_in([statement]) and not statement.ternary_conditions)


def _printed(statement: Statement, values: Values, place: Statement) -> Iterator[PrintedLine]:
    for call in (each for each in statement.calls if each.callee in _GAPS):
        choices = templates_of(call.arguments, values, _GAPS[call.callee])
        for choice in choices:
            plain = without_colour(_BBCODE.sub("", choice) if call.callee == "print_rich" else choice)
            for template in plain.split("\n"):
                if re.search(rf"[\w{HOLES}{TICKS}{CROSSES}]", template):
                    yield PrintedLine(template, place, call.callee == "printerr", len(choices) > 1)


def _exit_of(statement: Statement) -> Exit | None:
    for call in statement.calls:
        deferred = call.name.text == "call_deferred" and literal_string((call.arguments or [()])[0]) == "quit"
        if deferred or re.search(r"(?<!\w)quit(?:\.call_deferred|\.bind)?$", call.callee):
            code = "".join(map(compact, call.arguments[deferred:]))
            if re.fullmatch(r"0?|OK|[A-Z_]*(?:_OK|SUCCESS|PASS)[A-Z_]*", code):
                return Exit.ZERO
            return Exit.FAILING if re.fullmatch(r"-?\d+|[A-Z_]+", code) else Exit.COMPUTED
    ends_main_loop = statement.function and statement.function.name in ("_process", "_physics_process")
    return Exit.ZERO if ends_main_loop and compact(statement.tokens) == "returntrue" else None
