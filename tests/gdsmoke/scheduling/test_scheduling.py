"""Rows run in parallel, through the command and through the pytest plugin."""

import importlib.metadata
import subprocess
import sys

import pytest

from tests.support.harness import environment, gdsmoke, why
from tests.support.platforms import posix_only
from tests.support.projects import PYTHON, fake, is_running, write, write_manifest

GOOD, BAD = "print('PASS a')", "print('FAIL a: wrong')"
ALONE = "os.mkdir('busy'); time.sleep(0.2); os.rmdir('busy'); print('PASS a')"
SECOND_TRY = "print('PASS a' if os.path.exists('tried') else 'FAIL a: first try'); open('tried', 'w')"
ROWS = [
    fake("good", GOOD, tags=["quick", "skip"]),
    fake("bad", BAD),
    fake("known", BAD, xfail="not built yet"),
    fake("mended", GOOD, xfail="not built yet"),
    fake("flaky", SECOND_TRY, retries=1),
    fake("hopeless", BAD, retries=1),
    *(fake(f"locked_{number}", ALONE, lock="scheduling test") for number in range(4)),
]
OUTCOMES = ["passed", "failed", "xfailed", "failed", "flaky", "failed", *["passed"] * 4]


def plain_pytest(folder, *arguments, env=None):
    installed = importlib.metadata.entry_points(group="pytest11", name="gdsmoke")
    command = [sys.executable, "-m", "pytest", *([] if installed else ["-p", "gdsmoke.plugin"]), *arguments]
    done = subprocess.run(
        command, cwd=folder, env=environment(env), capture_output=True, text=True, timeout=120
    )
    return done.returncode, done.stdout + done.stderr


@pytest.mark.parametrize("workers", [1, 3])
def test_verdicts_do_not_depend_on_the_workers(tmp_path, workers):
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, ROWS), "-j", workers)
    assert [result.outcome for result in run.items.values()] == OUTCOMES
    assert run.code == 1
    assert "it passed, but is marked as a known failure" in why(run.items["mended[fake]"])
    assert "passed on attempt 2; the first failed: FAIL a: first try" in run.out


def test_plain_pytest_gives_the_same_verdicts(tmp_path):
    write_manifest(tmp_path, PYTHON, ROWS)
    code, output = plain_pytest(tmp_path, "manifest.toml", "-n2", "--strict-markers")
    assert code == 1
    assert "3 failed, 6 passed, 1 xfailed" in output
    assert "manifest.toml::bad[fake]" in output
    assert "FAIL a: wrong" in output


def test_plugin_collects_only_a_named_manifest(tmp_path):
    write_manifest(tmp_path, PYTHON, ROWS)
    write(tmp_path / "tests/test_own.py", "def test_own(): assert True")
    assert "1 test collected" in plain_pytest(tmp_path, "--co")[1]
    write(tmp_path / "pytest.ini", "[pytest]\ntestpaths = tests\ngdsmoke_manifest = manifest.toml")
    assert "2 passed" in plain_pytest(tmp_path, "-n2", "-k", "quick or own")[1]
    assert "1 test collected" in plain_pytest(tmp_path, "--co", "tests")[1]


def test_plain_pytest_is_not_green_when_nothing_ran(tmp_path):
    write_manifest(tmp_path, {"gone": {"command": ["no-such-program"], "optional": True}}, [{"name": "a"}])
    code, output = plain_pytest(tmp_path, "manifest.toml")
    assert (code, "NOT RUN" in output) == (2, True)


@posix_only
def test_plain_pytest_is_not_green_when_the_machine_failed_one_item(tmp_path):
    write(tmp_path / "base/large.txt", "x" * 200_000)
    write(
        tmp_path / "conftest.py", "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**5, 10**5))"
    )
    write_manifest(tmp_path, PYTHON, [fake("large", GOOD, base="base"), fake("small", GOOD)])
    code, output = plain_pytest(tmp_path, "manifest.toml", env={"COVERAGE_PROCESS_CONFIG": None})
    assert (code, "1 passed" in output, "no room for temporary files" in output) == (2, True, True), output


def test_plain_pytest_names_a_mistake(tmp_path):
    write_manifest(tmp_path, PYTHON, [fake("a", GOOD, timeot=3)])
    code, output = plain_pytest(tmp_path, "manifest.toml", "-n2")
    assert (code, 'did you mean "timeout"' in output, "Traceback" in output) == (2, True, False)


def test_users_pytest_settings_do_not_reach_the_command(tmp_path):
    write(tmp_path / "conftest.py", "raise RuntimeError")
    write(tmp_path / "pytest.ini", "[pytest]\naddopts = --no-such-flag")
    rows = [fake(name, "print('PASS', os.environ['PYTEST_ADDOPTS'])", checks=["-k nothing"]) for name in "ab"]
    write_manifest(tmp_path, PYTHON, rows)
    assert (
        gdsmoke("run", cwd=tmp_path, env={"PYTEST_ADDOPTS": "-k nothing", "PYTEST_PLUGINS": "absent"}).code
        == 0
    )


@posix_only
def test_dead_worker_makes_its_row_red_and_the_run_goes_on(tmp_path):
    killer = fake(
        "killer", "open('pid', 'w').write(str(os.getpid())); os.kill(os.getppid(), 9); time.sleep(300)"
    )
    run = gdsmoke(
        "run", write_manifest(tmp_path, PYTHON, [killer, *(fake(name, GOOD) for name in "abcd")]), "-j2"
    )
    assert [result.outcome for result in run.items.values()] == ["crashed", *["passed"] * 4]
    assert "the worker that ran it died" in run.out
    assert not is_running((tmp_path / "pid").read_text())


def test_slow_rows_start_first_and_lf_reruns_the_red(tmp_path):
    note = "open('order', 'a').write(sys.argv[1]); "
    rows = [fake("a", note + BAD, args=["a"]), fake("b", note + "time.sleep(1); " + GOOD, args=["b"])]
    manifest = write_manifest(tmp_path, PYTHON, rows)
    for flags in ([], [], ["--lf"]):
        gdsmoke("run", manifest, "-j1", *flags)
    assert (tmp_path / "order").read_text() == "ab" + "ba" + "a"


@pytest.mark.parametrize("workers", [1, 2])
def test_x_stops_and_says_what_did_not_run(tmp_path, workers):
    rows = [fake(f"r{number}", BAD) for number in range(12)]
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, rows), "-x", "-j", workers)
    assert (run.code, run.items["r11[fake]"].outcome) == (1, "not run")
