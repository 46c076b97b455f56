"""Measurements are joined, and held against a threshold. No process runs here."""

from dataclasses import replace

import pytest

from gdsmoke.judging.coverage import join_files, threshold_problems
from gdsmoke.results import MeasuredFile


def measured(is_true, is_false, rows=((), ()), language="GDScript"):
    taken = {"1->true": is_true, "1->false": is_false}
    return MeasuredFile.of("a", language, "text", dict(enumerate(rows, 1)), taken)


def test_what_any_shard_reached_counts():
    files = [measured(True, False, ["ab", ""]), measured(False, True, ["", "ac"])]
    assert join_files(files) == ([measured(True, True, ["ab", "ac"])], [])


@pytest.mark.parametrize("edit", [{"source": "other"}, {"lines": [1, 3]}, {"branches": ["1->2", "1->3"]}])
def test_another_version_of_a_file_is_named_and_adds_nothing(edit):
    first = measured(True, False)
    assert join_files([first, replace(measured(True, True), **edit)]) == ([first], ["a"])


@pytest.mark.parametrize(
    ("files", "least", "problems"),
    [
        ([measured(True, False)], 50, []),
        ([measured(True, False)], 51, ["branch coverage is 50.0%, below 51%"]),
        ([MeasuredFile.of("a", "GDScript", "", {}, {})], 100, []),
        (
            [measured(True, False), measured(True, True, language="Python")],
            70,
            ["GDScript branch coverage is 50.0%, below 70%"],
        ),
    ],
)
def test_each_language_must_reach_the_threshold(files, least, problems):
    assert threshold_problems(files, least) == problems
