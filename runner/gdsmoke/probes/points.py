"""Adds a probe for each line and branch of a file, on the line itself, so that errors keep their places."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from gdsmoke.probes.scripts import BINARY_HOLDERS, Insertion, ParsedScript, edit_scripts
from gdsource.expressions import Tokens
from gdsource.outline import function_of
from gdsource.statements import Statement
from gdsource.tokens import CLOSERS, OPENERS

_WITH_STEPS = ("if", "elif", "else", "for", "while", "arm")


class Point(NamedTuple):
    """An executable line, or with an outcome one of its branches. One probe may stand for several points."""

    probe: int
    line: int
    outcome: str = ""  # This is `true`, `false`, or the line of an arm. A repeat on one line ends in `#2`.


@dataclass(frozen=True)
class Probed:
    content: bytes
    points: list[Point]
    probes: int  # So many numbers were used.


class CannotProbeError(Exception):
    """The message says why the file must run as it is."""


def add_probes(name: str, content: bytes, first_probe: int) -> Probed:
    """Probes a script, or the built-in scripts of a scene or resource, with numbers from `first_probe` on."""
    if name.endswith(BINARY_HOLDERS):
        if b"script/source" in content:
            raise CannotProbeError("its built-in scripts are in a binary file")
        return Probed(content, [], 0)
    prober = _Prober(first_probe)
    probed = edit_scripts(name, content, prober.probe_script)
    return Probed(probed, prober.points, prober.next_probe - first_probe)


class _Prober:
    def __init__(self, first_probe: int) -> None:
        self.next_probe = first_probe
        self.points: list[Point] = []
        self._outcomes: Counter[tuple[int, str]] = Counter()

    def probe_script(self, script: ParsedScript) -> list[Insertion]:
        statements = list(script.root.walk())
        _require_sound(script, statements)
        probes = {each: self._new_probe() for each in statements if each.is_step or each.kind == "elif"}
        insertions = []
        for statement, probe in probes.items():
            line = script.file_line(statement.line)
            self.points.append(Point(probe, line))
            if statement.is_step:
                # An assert costs no call, and takes a result without any warning.
                insertions.append(Insertion(statement.outer_start, f"assert{_hit(probe)}; "))
            if statement.condition:
                insertions += self._probe_condition(statement, line, probes)
            for arm in statement.body if statement.kind == "match" else ():
                if arm.kind == "arm":
                    self._add_branch(probes[_first_step(arm)], line, str(script.file_line(arm.line)))
            # A constant has to stay one.
            for condition in statement.ternary_conditions if statement.kind != "const" else ():
                insertions += self._probe_ternary(condition, line)
        return insertions

    def _probe_condition(self, branch: Statement, line: int, probes: dict[Statement, int]) -> list[Insertion]:
        """Where an outcome leads to a statement that nothing else does, that statement's probe serves it."""
        before = f" {_hit(probes[branch])} and " if branch.kind == "elif" else ""
        if other := _alternative(branch):
            false, after = probes[other if other.kind == "elif" else _first_step(other)], ""
        else:
            false = self._new_probe()
            after = f" or not {_hit(false)}"
        self._add_branch(probes[_first_step(branch)], line, "true")
        self._add_branch(false, line, "false")
        # Only a ternary and a cast bind less tightly than `or`. Needless brackets would alter parse errors.
        if any(token.text in ("if", "as") for token in branch.condition):
            before, after = f"{before}(", f"){after}"
        return [Insertion(branch.condition[0].start, before), Insertion(branch.condition[-1].end, after)]

    def _probe_ternary(self, condition: Tokens, line: int) -> list[Insertion]:
        true, false = self._new_probe(), self._new_probe()
        self._add_branch(true, line, "true")
        self._add_branch(false, line, "false")
        after = f") and {_hit(true)} or not {_hit(false)} "
        return [Insertion(condition[0].start, "("), Insertion(condition[-1].end, after)]

    def _add_branch(self, probe: int, line: int, outcome: str) -> None:
        self._outcomes[line, outcome] += 1
        count = self._outcomes[line, outcome]
        self.points.append(Point(probe, line, f"{outcome}#{count}" if count > 1 else outcome))

    def _new_probe(self) -> int:
        self.next_probe += 1
        return self.next_probe - 1


def _hit(probe: int) -> str:
    """This expression is always true, and calls into a script only the first time.

    Naming a script's class or an enum is most of what a probe costs to compile. So the call goes through
    a signal, and through `call`, whose result is no `Error`.
    """
    first = f'Engine.call(&"emit_signal", &"gdsmoke_hit", {probe}) != null'
    return f"(GdsmokeHits.SEEN.get_bit({probe}, 0) or {first})"


def _first_step(block: Statement) -> Statement:
    return next(each for each in block.body if each.is_step)


def _alternative(branch: Statement) -> Statement | None:
    assert branch.parent
    siblings = branch.parent.body
    following = siblings[siblings.index(branch) + 1 :][:1] if branch.kind != "while" else []
    return following[0] if following and following[0].kind in ("elif", "else") else None


def _names_declared(statement: Statement) -> list[str]:
    if statement.kind in ("func", "lambda", "accessor"):
        return [parameter.name for parameter in function_of(statement).parameters]
    return [statement.name]


def _require_sound(script: ParsedScript, statements: list[Statement]) -> None:
    """Probes in a script whose statements cannot be told apart could change what the engine says of it."""
    try:
        script.root.source.encode()
    except UnicodeEncodeError:
        raise CannotProbeError("it is not UTF-8") from None
    for statement in statements:
        if "Engine" in _names_declared(statement):
            raise CannotProbeError(f"line {script.file_line(statement.line)} hides the name Engine")
        depth = sum((token.text in OPENERS) - (token.text in CLOSERS) for token in statement.tokens)
        lacks_block = statement.kind in _WITH_STEPS and not any(each.is_step for each in statement.body)
        if depth or lacks_block:
            fault = "has a bracket without a partner" if depth else "has no block"
            raise CannotProbeError(f"the statement at line {script.file_line(statement.line)} {fault}")
