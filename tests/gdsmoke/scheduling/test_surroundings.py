"""Whatever happens around a run, it ends in a verdict or one sentence, and writes its reports."""

import errno
import os
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest

from gdsmoke.process import disk
from gdsmoke.reports.result_file import read_record
from tests.support.harness import COMMAND, environment, why
from tests.support.platforms import linux_only, posix_only
from tests.support.projects import PYTHON, fake, is_running, write, write_manifest

GOOD = [fake(name, "print('PASS a')") for name in "abcd"]
# With a second thread, workers are started afresh, as they are on Windows and macOS.
A_THREAD = "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()"
STARTING = ["gdsmoke.scheduling.worker.serve", "gdsmoke.scheduling.worker.signals_interrupt"]


def run_after(prelude, folder, *arguments):
    """Runs the command in a Python that has first run the prelude."""
    code = f"import os, sys\n{textwrap.dedent(prelude)}\nfrom gdsmoke.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", code, "run", "--json=out.json", *arguments]
    # The tests' own coverage could not be saved where a prelude limits the size of files.
    env = environment({"COVERAGE_PROCESS_CONFIG": None})
    done = subprocess.run(
        command, cwd=folder, env=env, capture_output=True, text=True, errors="replace", timeout=300
    )
    output = done.stdout + done.stderr
    assert "Traceback" not in output, output
    return done.returncode, output, read_record(folder / "out.json")


def test_a_lone_surrogate_crosses_from_a_worker(tmp_path):
    half = fake("half", r"""print('VALUE v "\\ud83d"')""", returns={"v": "x"})
    write_manifest(tmp_path, PYTHON, [half, *GOOD])
    code, _, record = run_after("", tmp_path, "-j2")
    assert (code, [result.outcome for result in record.results]) == (1, ["failed", *["passed"] * 4])
    assert "VALUE v was" in why(record.results[0])


@linux_only
@pytest.mark.parametrize("prelude", ["", A_THREAD], ids=["forked", "spawned"])
def test_a_folder_whose_name_is_not_utf_8(tmp_path, prelude):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    write_manifest(folder, PYTHON, GOOD)
    assert run_after(f"{prelude}\nos.environ['TMPDIR'] = os.getcwd()", folder, "-j2")[0] == 0


def dying_in(function, times):
    """Makes so many forked workers die as they enter that function."""
    module, _, name = function.rpartition(".")
    return f"""
        import {module} as module
        first, real = os.getpid(), module.{name}
        def die(*arguments):
            for number in range({times} if os.getpid() != first else 0):
                try:
                    os.mkdir(f"death {{number}}")
                except FileExistsError:
                    continue
                os.kill(os.getpid(), 9)
            return real(*arguments)
        module.{name} = die
    """


@linux_only
@pytest.mark.parametrize("function", STARTING)
def test_a_worker_that_dies_while_starting_costs_no_row(tmp_path, function):
    write_manifest(tmp_path, PYTHON, GOOD)
    code, output, _ = run_after(dying_in(function, 1), tmp_path, "-j2")
    assert (code, (tmp_path / "death 0").exists()) == (0, True), output


@linux_only
@pytest.mark.parametrize("function", STARTING)
def test_workers_that_never_start_get_one_sentence(tmp_path, function):
    write_manifest(tmp_path, PYTHON, GOOD)
    spawned_ones_too = "    sys.executable = '/bin/false'"
    code, output, record = run_after(dying_in(function, 1000) + spawned_ones_too, tmp_path, "-j2")
    assert (code, output.count("workers kept dying")) == (2, 1), output
    assert {result.outcome for result in record.results} == {"not run"}


@posix_only
@pytest.mark.parametrize("workers", [1, 2])
def test_no_room_for_a_row_is_no_verdict_on_it(tmp_path, workers):
    write(tmp_path / "base/large.txt", "x" * 200_000)
    write_manifest(tmp_path, PYTHON, [fake("large", "print('PASS a')", base="base", xfail="a bug"), *GOOD])
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))"
    code, output, record = run_after(limit, tmp_path, f"-j{workers}")
    assert (code, [result.outcome for result in record.results]) == (2, ["not run", *["passed"] * 4])
    assert "no room for temporary files" in output


def test_the_full_disk_is_the_one_that_is_named(monkeypatch):
    cache, error = Path("cache"), OSError(errno.ENOSPC, "No space left on device")
    monkeypatch.setattr(disk, "is_nearly_full", lambda folder: folder == cache)
    assert "gdsmoke's cache" in disk.explain(error, cache)
    assert "TMPDIR" in disk.explain(error, Path("roomy"))


def test_a_users_module_does_not_replace_one_of_the_workers(tmp_path):
    write(tmp_path / "queue.py", "raise RuntimeError")
    write_manifest(tmp_path, PYTHON, GOOD)
    assert run_after(f"del sys.path[0]\n{A_THREAD}", tmp_path, "-j2")[0] == 0


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=linux_only)])
def test_a_bug_of_ours_costs_one_item_and_no_report(tmp_path, workers):
    write_manifest(tmp_path, PYTHON, GOOD)
    bug = """
        import gdsmoke.execute as module, traceback
        real, traceback.format_exc = module.run_script, lambda: repr(sys.exception())
        module.run_script = lambda job, *rest: real(job, *rest) if job.row.name != "b" else 1 / 0
    """
    code, output, record = run_after(bug, tmp_path, f"-j{workers}")
    assert (code, [each.outcome for each in record.results]) == (1, ["passed", "crashed", "passed", "passed"])
    assert "gdsmoke itself failed" in output
    assert "ZeroDivisionError" in record.results[1].log


@posix_only
def test_rows_end_when_the_first_process_is_killed(tmp_path):
    waits = "open(f'{os.getpid()}.pid', 'w'); time.sleep(300)"
    write_manifest(tmp_path, PYTHON, [fake(name, waits) for name in "ab"])
    with subprocess.Popen(
        [*COMMAND, "run", "-j2"], cwd=tmp_path, env=environment({"TMPDIR": tmp_path})
    ) as run:
        until(lambda: len(list(tmp_path.glob("*.pid"))) == 2)
        run.kill()
    pids = [file.stem for file in tmp_path.glob("*.pid")]
    until(lambda: not any(map(is_running, pids)))


def until(holds):
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)
