"""Drafts rows for a project's files, and writes them as TOML."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

import tomlkit
from tomlkit.items import Item

from gdsmoke.adoption.candidates import find_candidates, unused_node_tests
from gdsmoke.adoption.frameworks import runner_of, suite_rows
from gdsmoke.adoption.names import own_files
from gdsmoke.adoption.rows import BOOT_FRAMES, DraftRow, row_for, scripts_with_passes
from gdsource.project import Project

_HEAD = """\
# `gdsmoke run` runs each row headless, in a process of its own. A row is green only if it exits 0
# in time, logs no error or failure, and shows that it checked something: a PASS line, or its
# `success` pattern. The patterns are regular expressions, proposed from the source: read them over.

# A test that this file names nowhere, not even in a comment, is red. `gdsmoke init --update` adds its row.
unlisted_tests = "red"

[defaults]
timeout = 60  # seconds

[targets.godot]
project = "."
"""


def head_of(project: Project) -> str:
    """Gives all that stands above the rows. Tests that count as covered code would flatter the share."""
    folders = {path.removeprefix("res://").partition("/")[0] for path in own_files(project)}
    tests = sorted(folder for folder in folders if folder.lower() in ("test", "tests"))
    return _HEAD + (f"cov_omit = {_item(tests).as_string()}  # --cov leaves these out\n" if tests else "")


def first_rows(project: Project) -> list[DraftRow]:
    rows = draft_rows(project, own_files(project), ("boot", "check"), is_first=True)
    main_scene = project.setting("application/run/main_scene")
    # A main scene that is a test ends before its frames are up, and has a row already.
    tests = [row.keys["script"] for row in rows if not row.objection]
    if main_scene and project.resolve(main_scene) not in tests:
        comment = "The main scene and the autoloads start, and keep running without an error."
        rows.insert(0, DraftRow({"name": "boot", "frames": BOOT_FRAMES}, comment))
    return [DraftRow({"check": True}, "Every script compiles, and every scene and resource loads."), *rows]


def draft_rows(
    project: Project, paths: list[str], taken: Collection[str], *, is_first: bool = False
) -> list[DraftRow]:
    """Gives the rows for these files, with the commented ones last. No row gets a name that is taken."""
    with_passes = scripts_with_passes(project)
    rows = [row_for(each, project, with_passes) for each in find_candidates(project, paths)]
    reason = "it is a node that no scene holds, so it cannot run alone"
    nodes = (path for path in unused_node_tests(project, paths) if not runner_of(project, path))
    rows += [DraftRow({"script": path}, objection=reason) for path in nodes]
    rows[:0] = suite_rows(project, paths, is_first=is_first)
    rows.sort(key=lambda row: bool(row.objection))
    uses = Counter([*taken, *(row.name for row in rows)])
    for at, row in enumerate(rows):
        if uses[row.name] > 1:
            name = row.name if "name" in row.keys else str(row.keys["script"]).removeprefix("res://")
            while name in taken:
                name += "+"
            rows[at] = replace(row, keys={"name": name} | row.keys | {"name": name})
    return rows


def as_toml(rows: list[DraftRow]) -> str:
    """Each row comes after a blank line, so the text can be appended to a manifest."""
    return "".join(map(_row_text, rows))


def _row_text(row: DraftRow) -> str:
    keys = {key: _item(value) for key, value in row.keys.items() if value or value is False}
    table = "[[smoke]]\n" + tomlkit.dumps(keys)
    warning = row.warning and f"Look at this: {row.warning}."
    remark = f"Left out: {row.objection}." if row.objection else warning
    remark = "".join(each if each.isprintable() else " " for each in remark)
    comment = "\n".join([remark, row.comment, table if row.objection else ""])
    commented = "".join(f"# {line}\n" for line in comment.split("\n") if line)
    return f"\n{commented}{'' if row.objection else table}"


def _item(value: str | int | list[str]) -> Item:
    if isinstance(value, list):
        return tomlkit.item([_item(each) for each in value])
    if isinstance(value, str):
        # A pattern reads best without doubled backslashes.
        return tomlkit.string(value, literal="\\" in value and "'" not in value and value.isprintable())
    return tomlkit.item(value)
