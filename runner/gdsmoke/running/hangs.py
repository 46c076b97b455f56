"""Looks in a row's scripts for the reason why it ran into its timeout."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from gdsmoke.judging import hints
from gdsmoke.judging.transcript import Observed
from gdsmoke.results import Result
from gdsmoke.running.clues import RESOURCE_PATH
from gdsmoke.targets.base import PreparedTarget
from gdsource.project import Project
from gdsource.tokens import tokenize

_DRAWING_SIGNALS = ("frame_post_draw", "frame_pre_draw")
_STARTS_A_THREAD = (
    ("Thread", "new"),
    ("WorkerThreadPool", "add_task"),
    ("WorkerThreadPool", "add_group_task"),
)


def with_timeout_hint(result: Result, observed: Observed, target: PreparedTarget, entry: str) -> Result:
    """Puts what the silence and the scripts suggest in place of the general advice."""
    places = _hang_places(target.source, entry, observed.transcript.log) if entry else None
    hint = hints.for_timeout(observed, places)
    problems = [
        replace(each, hint=hint) if each.hint == hints.ONLY_SLOW else each for each in result.problems
    ]
    return replace(result, problems=problems)


def _hang_places(project: Path, entry: str, log: str) -> hints.HangPlaces:
    """Searches the script that the log named last, as a suite's log does, and then what the row can reach."""
    sources, drawn_frame, thread = Project(project), "", ""
    named = [path for path in RESOURCE_PATH.findall(log) if sources.resolve(path)]
    for path in [*named[-1:], *sources.reachable_from(entry)]:
        # Addons are full of such lines, which a test seldom reaches.
        if path.endswith(".gd") and not path.startswith("res://addons/"):
            names = [each for each in tokenize(sources.text(path)) if each.kind in ("name", "keyword")]
            awaiting = {each.line for each in names if each.text == "await"}
            for before, token in pairwise(names):
                if token.text in _DRAWING_SIGNALS and token.line in awaiting:
                    drawn_frame = drawn_frame or f"{path}:{token.line}"
                if (before.text, token.text) in _STARTS_A_THREAD:
                    thread = thread or f"{path}:{token.line}"
    return hints.HangPlaces(drawn_frame, thread)
