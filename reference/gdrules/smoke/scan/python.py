"""Scans the reference's modules, by the names that they import and call."""

import ast
import builtins
import re
from collections.abc import Iterator
from pathlib import Path

from gdrules.smoke.scan.findings import PLAIN_NUMBERS, Finding, Hit, Kind
from gdrules.smoke.scan.scopes import Scopes, scan_files

REFERENCE_SCOPES = Scopes(
    # The fuzzers choose at random, and the static suite reads files, so only the checks are listed.
    status=("status", *(f"smoke/status/{name}.py" for name in ("checks", "policies", "steps", "table"))),
    gameplay=("status", "inn", "duel", "supports", "results.py"),
    config=("config", "rng", "tres", "fatal.py", "*/rows.py", "*/tables.py"),
)

# Each pattern is for a whole dotted name, which ends in `()` if it is called.
BANS: tuple[tuple[Kind, str], ...] = (
    ("randomness", r"(?:random|secrets|uuid|numpy\.random|os\.urandom|os\.getrandom)\b.*"),
    ("randomness", r"(?:.*\.)?(?:RandomNumberGenerator|RngService)\(\)"),
    ("randomness", r"gdsmoke\.gd\.(?:rand[if]\w*|seed|shuffle|pick_random)\b.*"),
    ("generator", r"gdrules\.rng\b.*|.*\.(?:take|rand[if](?:_range)?)\(\)"),
    ("table_read", r"(?:.*\.)?tres\.(?:\w+\.)?(?:load|read|parse|parse_file)|.*\bTableSet\b.*"),
    ("file_read", r"(?:.*\.)?(?:open|read_text|read_bytes)\(\)"),
    ("ui", r"(?:tkinter|turtle|curses|pygame|pyglet|kivy|wx|PyQt\d|PySide\d)\b.*"),
)


def scan_reference(package: Path) -> list[Finding]:
    files = {path.relative_to(package).as_posix(): path for path in sorted(package.rglob("*.py"))}
    if not files:
        return [Finding(package, 0, "unreadable", "there is no .py file")]
    return scan_files(files, REFERENCE_SCOPES, _scan)


def _scan(source: str) -> Iterator[Hit]:
    tree = ast.parse(source)
    for line, name in _names_used(tree):
        yield from ((line, kind, name) for kind, pattern in BANS if re.fullmatch(pattern, name))
    yield from _numbers(tree)
    yield from _table_files(tree)


def _table_files(tree: ast.Module) -> Iterator[Hit]:
    """Yields each `.tres` file that is named within a call that opens or reads one."""
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and re.search(
            r"\b(?:open|read_text|read_bytes)$", ast.unparse(call.func)
        ):
            for node in ast.walk(call):
                if isinstance(node, ast.Constant) and str(node.value).endswith(".tres"):
                    yield node.lineno, "table_read", repr(node.value)


def _names_used(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """Yields what is imported, what is taken from an import, and what is called, with aliases resolved."""
    imported: dict[str, str] = {}
    nodes = list(ast.walk(tree))
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", None)
            for alias in node.names:
                name = f"{module}.{alias.name}" if module else alias.name
                imported[alias.asname or alias.name] = name
                yield node.lineno, name
    for node in nodes:
        if isinstance(node, ast.Attribute):
            yield node.lineno, _dotted(node, imported)
        elif isinstance(node, ast.Call):
            yield node.lineno, _dotted(node.func, imported) + "()"


def _dotted(node: ast.expr, imported: dict[str, str]) -> str:
    """What was not imported is spelt `_`, so that a variable named `random` is not taken for the module."""
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value, imported)}.{node.attr}"
    if isinstance(node, ast.Name):
        return imported.get(node.id) or (node.id if hasattr(builtins, node.id) else "_")
    return "_"


def _numbers(node: ast.AST) -> Iterator[Hit]:
    if isinstance(node, ast.ClassDef) and any(ast.unparse(base).endswith("Enum") for base in node.bases):
        return
    if (
        isinstance(node, ast.Constant)
        and type(node.value) in (int, float)
        and node.value not in PLAIN_NUMBERS
    ):
        yield node.lineno, "number", repr(node.value)
    for child in ast.iter_child_nodes(node):
        yield from _numbers(child)
