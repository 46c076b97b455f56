"""What a run prints, and what it does when it cannot."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from gdsmoke.reports.result_file import read_record
from gdsmoke.reports.terminal import Terminal
from gdsmoke.results import Outcome, Problem, Result
from tests.support.harness import COMMAND, environment, gdsmoke
from tests.support.projects import PYTHON, fake, write_manifest

needs_dev_full = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def _not_on_github(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


def start(folder, *arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.Popen([*COMMAND, *arguments], cwd=folder, env=environment(), text=True, **streams)


def test_a_large_run_is_a_summary_by_tag_with_its_skips(record, capsys):
    results = [
        Result(f"row{n}", "g", Outcome.PASSED, passes=2, tags=["odd" if n % 2 else "even"])
        for n in range(100)
    ]
    large = replace(
        record, coverage="", results=[*results, Result("last", "g", Outcome.PASSED, skips={"a": "no pack"})]
    )
    Terminal().show(large)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert len(lines) < 10
    assert {"odd 50 rows 50 passed 100 checks", "SKIP last: a: no pack"} <= set(lines)
    Terminal().show(large, verbose=True)
    assert "row99" in capsys.readouterr().out


def test_verbose_lists_every_problem(record, capsys):
    result = Result("a", "g", Outcome.FAILED, [Problem(f"wrong {n}") for n in range(40)])
    for verbose, count in ((False, 12), (True, 40)):
        Terminal().show(replace(record, results=[result]), verbose=verbose)
        assert capsys.readouterr().out.count("wrong") == count


def test_a_single_row_is_shown_while_it_runs(tmp_path):
    code = "print('::error::started')\nwhile not os.path.exists('go'): time.sleep(0.05)\nprint('PASS a')"
    write_manifest(tmp_path, PYTHON, [fake("a", code)])
    with start(tmp_path, "run", "-v") as process:
        assert "| ::error::started\n" in iter(process.stdout.readline, "")
        (tmp_path / "go").touch()
        assert "GREEN" in process.stdout.read()


def test_each_item_s_whole_log_is_kept_in_a_file_of_its_own(tmp_path):
    names = ("a/b", "a_b", "A_b", "../up")
    rows = [fake(name, f"for n in range(20000): print({name!r}, n)\nprint('PASS a')") for name in names]
    write_manifest(tmp_path, PYTHON, rows)
    run = gdsmoke("run", "-j2", "--logs=out/logs", cwd=tmp_path)
    assert len(list((tmp_path / "out/logs").iterdir())) == len(names)
    for name, result in zip(names, run.items.values(), strict=True):
        lines = Path(result.log_file).read_text("utf-8").splitlines()
        assert lines[-20001:-1] == [f"{name} {n}" for n in range(20000)]
    refused = gdsmoke("run", "--logs=manifest.toml", cwd=tmp_path)
    assert (refused.code, "the folder for --logs cannot be made" in refused.out) == (2, True)


def test_a_closed_pipe_is_a_quiet_exit_with_the_reports_written(tmp_path):
    write_manifest(tmp_path, PYTHON, [fake(name, "print('PASS a')") for name in "ab"])
    reading, writing = os.pipe()
    os.close(reading)
    with start(tmp_path, "run", "-j1", "--json=r.json", stdout=writing) as process:
        os.close(writing)
        complaint = process.stderr.read()
    assert process.returncode == 2
    assert complaint == "" or sys.platform == "win32"  # Windows reports it as an invalid argument.
    assert [result.outcome for result in read_record(tmp_path / "r.json").results] == ["passed"] * 2


@needs_dev_full
@pytest.mark.parametrize("command", [["run", "--json=r.json"], ["list"]])
def test_a_full_output_is_one_sentence(tmp_path, command):
    write_manifest(tmp_path, PYTHON, [fake("a", "print('PASS a')")])
    with Path("/dev/full").open("w") as full, start(tmp_path, *command, stdout=full) as process:
        (sentence,) = process.stderr.readlines()
    assert (process.returncode, "No space left" in sentence) == (2, True)
    assert (tmp_path / "r.json").exists() == ("run" in command)


def test_a_report_that_does_not_fit_leaves_nothing_of_itself(tmp_path):
    resource = pytest.importorskip("resource")
    results = Path(__file__).with_name("format_1.json")
    (tmp_path / "step.md").write_text("x" * 1000)
    done = subprocess.run(
        [*COMMAND, "report", results, "--html=r.html"],
        cwd=tmp_path,
        env=environment({"GITHUB_STEP_SUMMARY": "step.md", "PYTHONDONTWRITEBYTECODE": 1}),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1100, 1100)),
    )
    assert (done.returncode, done.stderr.count("cannot be written")) == (2, 2)
    assert [(file.name, file.stat().st_size) for file in tmp_path.iterdir()] == [("step.md", 1000)]


@pytest.mark.parametrize("colour", [None, 1])
def test_a_window_of_no_width(tmp_path, colour):
    write_manifest(tmp_path, PYTHON, [fake("a", "print('FAIL a: no')")])
    run = gdsmoke("run", cwd=tmp_path, env={"COLUMNS": 0, "LINES": 0, "FORCE_COLOR": colour})
    assert (run.code, "FAIL a: no" in run.out, "RED: 1 failed" in run.out) == (1, True, True)


def test_plain_output_does_without_rich(tmp_path):
    write_manifest(tmp_path, PYTHON, [fake("a", "print('PASS a')")])
    code = "import sys, gdsmoke.cli; gdsmoke.cli.main(['run']); print('rich' in sys.modules)"
    env = environment({"FORCE_COLOR": None})
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env).split()[-1] == b"False"
    )


def test_a_skip_that_many_rows_share_is_one_line(record, capsys):
    results = [Result(f"row{n}", "g", Outcome.PASSED, skips={"a": "no pack"}) for n in range(24)]
    for verbose, count, first in ((False, 1, "row0 and 23 more"), (True, 24, "row0")):
        Terminal().show(replace(record, coverage="", results=results), verbose=verbose)
        lines = [line for line in capsys.readouterr().out.splitlines() if line.startswith("SKIP")]
        assert (len(lines), lines[0]) == (count, f"SKIP {first}: a: no pack")
