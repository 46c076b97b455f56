"""Scans the reference's modules, by the names that they import and call."""

import ast
import builtins
import re
from collections.abc import Iterator
from pathlib import Path

from gdrules.smoke.scan.findings import PLAIN_NUMBERS, Finding, Hit, Kind, scan_folder

# The packages that hold no game rule. Checks may choose at random, and tools may read files.
PLUMBING = ("cli/", "config/", "smoke/", "tres/")
# Their numbers are arithmetic or a column's bounds, and no gameplay figures.
ARITHMETIC = ("rng/", "words.py")
SCHEMAS = ("/rows.py", "/tables.py")

BANS: tuple[tuple[Kind, str, tuple[str, ...]], ...] = (
    ("randomness", r"(?:random|secrets|uuid|numpy\.random|os\.urandom|os\.getrandom)\b.*", ("smoke/",)),
    ("randomness", r"(?:.*\.)?(?:RandomNumberGenerator|RngService)\(\)", ("rng/", "cli/", "smoke/")),
    ("table_read", r"(?:.*\.)?tres\.(?:\w+\.)?(?:load|read|parse|parse_file)|.*\bTableSet\b.*", PLUMBING),
    ("table_read", r"(?:.*\.)?(?:open|read_text|read_bytes)\(\)", (*PLUMBING, "rng/log.py")),
    ("ui", r"(?:tkinter|turtle|curses|pygame|pyglet|kivy|wx|PyQt\d|PySide\d)\b.*", ()),
)
"""Patterns for whole dotted names, which end in `()` if called, and where each is allowed."""


def scan_reference(package: Path) -> list[Finding]:
    return scan_folder(package, ".py", _scan)


def _scan(source: str, path: str) -> Iterator[Hit]:
    tree = ast.parse(source)
    bans = [(kind, pattern) for kind, pattern, allowed in BANS if not path.startswith(allowed)]
    for line, name in _names_used(tree):
        yield from ((line, kind, name) for kind, pattern in bans if re.fullmatch(pattern, name))
    if not path.startswith((*PLUMBING, *ARITHMETIC)) and not path.endswith(SCHEMAS):
        yield from _numbers(tree)


def _names_used(tree: ast.Module) -> Iterator[tuple[int, str]]:
    """What is imported, what is taken from an import, and what is called, with aliases resolved."""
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
