from dataclasses import replace

import pytest

from gdsmoke.reports.github import annotations, append_summary
from gdsmoke.results import Outcome, Problem, Result
from tests.support.harness import gdsmoke

MEBIBYTE = 1024 * 1024


def test_red_items_are_errors_and_flaky_ones_warnings(record):
    assert [line.split("::")[1] for line in annotations(record)] == [
        "error title=boot[reference->godot] failed",
        "error file=game/rules.gd,line=45,title=boot[godot] failed",
        "error title=segv[godot] crashed",
        "error title=hang[godot] timed out",
        "warning title=saves[godot] is flaky",
    ]


def test_properties_and_messages_are_escaped(record):
    problem = Problem("100%0A\nnext, a: b\r", file="a,b:c%.gd", line=3)
    record = replace(record, results=[Result("x::y,line=9", "godot", Outcome.FAILED, [problem])])
    assert list(annotations(record)) == [
        "::error file=a%2Cb%3Ac%25.gd,line=3,title=x%3A%3Ay%2Cline=9[godot] failed::100%250A%0Anext, a: b\\r"
    ]


def test_a_file_outside_the_checkout_is_not_pointed_at(record):
    record = replace(
        record, results=[Result("a", "godot", Outcome.FAILED, [Problem("bad", file="/opt/x.gd", line=3)])]
    )
    assert list(annotations(record)) == ["::error title=a[godot] failed::bad"]


@pytest.mark.parametrize("already", [10, MEBIBYTE - 5000])
def test_the_summary_is_appended_within_the_limit(record, tmp_path, already):
    summary = tmp_path / "summary.md"
    summary.write_text("x" * already)
    many = [replace(record.results[0], row=f"勇者{number}" * 30) for number in range(3000)]
    append_summary(replace(record, results=many + record.results), summary)
    text = summary.read_text("utf-8")
    assert MEBIBYTE - 1000 < summary.stat().st_size <= MEBIBYTE
    assert text.startswith("x" * already + "\n## gdsmoke: RED")
    assert "the grant was refused" in text
    assert "Cut short" in text.splitlines()[-1]


def test_a_full_summary_is_left_alone(record, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("x" * (MEBIBYTE - 3))
    append_summary(record, summary)
    assert summary.stat().st_size == MEBIBYTE - 3


def test_a_script_error_is_annotated_on_its_line_here_and_where_it_is_merged(godot, tmp_path):
    game = tmp_path / "checkout" / "my game"
    game.mkdir(parents=True)
    (game / "project.godot").write_text("config_version=5\n")
    (game / "smoke.gd").write_text(
        "extends SceneTree\n\nfunc _init() -> void:\n\tquit(0)\n\tvar none: Array = []\n\tprint(none[1])\n"
    )
    (game / "manifest.toml").write_text(
        '[targets.godot]\nproject = "."\nimport = false\n[[smoke]]\nscript = "res://smoke.gd"\n'
    )
    (tmp_path / "link").symlink_to(game.parent)
    result = tmp_path / "result.json"
    env = {"GODOT": godot, "GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": tmp_path / "link"}
    shard = gdsmoke("run", "--json", result, cwd=game, env=env)
    merged = gdsmoke("report", result, cwd=tmp_path, env=env | {"GITHUB_WORKSPACE": tmp_path / "other"})
    for run in (shard, merged):
        assert "\n::error file=my game/smoke.gd,line=6,title=smoke[godot] failed::" in run.stdout
    assert "::error" not in gdsmoke("report", result).out
