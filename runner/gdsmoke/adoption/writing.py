"""The text of a first manifest."""

import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gdsmoke.adoption.finding import Candidate, find_candidates
from gdsmoke.adoption.frameworks import find_suites
from gdsmoke.godot.sources import Sources

_BOOT_FRAMES = 60
_SUITE_TIMEOUT = 600
_OWN_NAMES = ("boot", "gut", "gdunit4")
_HEAD = """\
# `gdsmoke run` runs each row headless, in a process of its own. A row is green only if it exits 0
# in time, logs no error or failure, and shows that it checked something: a PASS line, or its
# `success` pattern. The patterns are regular expressions, proposed from the source: read them over.

[defaults]
timeout = 60  # seconds

[targets.godot]
project = "."
"""
_NO_EVIDENCE = "# No sure sign of success was found. If exit 0 and a clean log suffice, add: success = false"


@dataclass
class Draft:
    rows: list[str] = field(default_factory=list)
    left_out: list[Candidate] = field(default_factory=list)
    without_evidence: list[str] = field(default_factory=list)
    commented_rows: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join([_HEAD, *self.rows, *self.commented_rows])


def draft_manifest(sources: Sources) -> Draft:
    draft = Draft()
    candidates = find_candidates(sources)
    main_scene = sources.settings.get("application/run/main_scene")
    # A main scene that is a test ends before its frames are up, and has a row already.
    if main_scene and sources.resolve(main_scene) not in [each.path for each in candidates]:
        heading = "# The main scene and the autoloads start, and keep running without an error."
        draft.rows.append(_row(heading, name="boot", frames=_BOOT_FRAMES))

    for suite in find_suites(sources):
        draft.rows.append(
            _row(
                "# The whole suite, in one process.",
                name=suite.name,
                script=suite.script,
                engine_args=suite.arguments,
                success=suite.success,
                timeout=_SUITE_TIMEOUT,
            )
        )

    stems = Counter([*_OWN_NAMES, *(PurePosixPath(each.path).stem for each in candidates)])
    for candidate in candidates:
        path, proposal = candidate.path, candidate.proposal
        has_evidence = proposal.success or proposal.prints_passes
        row = _row(
            "" if has_evidence or candidate.doubt else _NO_EVIDENCE,
            name=path.removeprefix("res://") if stems[PurePosixPath(path).stem] > 1 else None,
            script=path,
            success=_one_or_all(proposal.success),
            failure=_one_or_all(proposal.failure),
        )
        if candidate.doubt:
            lines = [f"Left out: {_escaped(candidate.doubt)}.", *row.rstrip().split("\n")]
            draft.commented_rows.append("".join(f"# {line}\n" for line in lines))
            draft.left_out.append(candidate)
        else:
            draft.rows.append(row)
            draft.without_evidence += [] if has_evidence else [path]
    return draft


def _one_or_all(patterns: list[str]) -> str | list[str]:
    return patterns[0] if len(patterns) == 1 else patterns


def _row(heading: str, **keys: str | int | list[str] | None) -> str:
    lines = [heading, "[[smoke]]", *(f"{key} = {_value(value)}" for key, value in keys.items() if value)]
    return "".join(f"{line}\n" for line in lines if line)


def _value(value: str | int | list[str]) -> str:
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    is_literal = "\\" in value and "'" not in value and value.isprintable()
    return f"'{value}'" if is_literal else f'"{_escaped(value)}"'


def _escaped(text: str) -> str:
    """TOML's escapes are JSON's, and it also bars DEL. Bytes that are not UTF-8 have no spelling."""
    return json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)[1:-1].replace(
        "\x7f", r"\u007f"
    )
