import pytest

from gdsmoke.results import Outcome, Result, RunRecord


def record(outcomes, **more):
    results = [
        Result("r", "t", Outcome("not run" if each == "absent" else each), target_absent=each == "absent")
        for each in outcomes
    ]
    return RunRecord("manifest.toml", "digest", "", [], results, **more)


@pytest.mark.parametrize(
    ("outcomes", "more", "code"),
    [
        (["passed", "flaky", "xfailed", "absent"], {}, 0),
        ([], {}, 0),
        *((["passed", red, "not run"], {}, 1) for red in ("failed", "crashed", "timed out")),
        (["passed"], {"problems": ["coverage is low"]}, 1),
        (["absent"], {}, 2),
        (["passed", "not run"], {}, 2),
        (["passed"], {"interrupted": True}, 2),
    ],
)
def test_exit_code(outcomes, more, code):
    assert record(outcomes, **more).exit_code == code


def test_only_these_are_green():
    assert [outcome for outcome in Outcome if outcome.green] == ["passed", "flaky", "xfailed"]
