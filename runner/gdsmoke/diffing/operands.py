"""Makes a script note what its comparisons compare, which tells the search how near a case came."""

from collections.abc import Iterator
from pathlib import Path

from gdsmoke.probes.classes import GlobalClass
from gdsmoke.probes.scripts import Insertion, ParsedScript, edit_scripts

# Such an operand says nothing that the outcome does not.
_WITHOUT_DISTANCE = {"null", "true", "false"}
_CLASS = "GdsmokeOperands"


def runtime() -> GlobalClass:
    return GlobalClass(_CLASS, "RefCounted", Path(__file__).with_suffix(".gd").read_bytes())


def note_operands(name: str, content: bytes) -> tuple[bytes, list[int]]:
    """Gives the edited script, and the line of each comparison's statement."""
    lines: list[int] = []
    return edit_scripts(name, content, lambda script: _insertions(script, lines)), lines


def _insertions(script: ParsedScript, lines: list[int]) -> Iterator[Insertion]:
    """The comparison also stays as it was written, so that the compiler still checks its types."""
    for statement in script.root.walk():
        if not (statement.is_step or statement.kind == "elif") or statement.kind == "const":
            continue
        for left, right in statement.comparisons:
            written, number = statement.text_of([*left, *right]), len(lines)
            if "\n" in written or _WITHOUT_DISTANCE & {statement.text_of(left), statement.text_of(right)}:
                continue
            lines.append(statement.line)
            noted = f"{_CLASS}.outcome({_CLASS}.left({number}, "
            yield Insertion(left[0].start, f"({written} if {_CLASS}.has_enough({number}) else {noted}")
            yield Insertion(left[-1].end, ")")
            yield Insertion(right[0].start, f"{_CLASS}.right({number}, ")
            yield Insertion(right[-1].end, ")))")
