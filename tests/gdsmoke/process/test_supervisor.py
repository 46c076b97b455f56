"""Misbehaving commands, each with one fault."""

import os
import signal
import subprocess
import time

import pytest

from tests.support.harness import COMMAND, environment, gdsmoke, why
from tests.support.platforms import WINDOWS, posix_only
from tests.support.projects import PYTHON, fake, is_running, write, write_manifest

STRAY = """
import subprocess
sleep = [sys.executable, "-c", "import time; time.sleep(300)"]
stray = subprocess.Popen(sleep, start_new_session=True, env={env})
print("SKIP stray:", stray.pid, flush=True)
"""
BARE = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
ROWS = [
    fake("silent", "pass"),
    fake("reads_stdin", "print('PASS a' + sys.stdin.read())", checks=["a"]),
    fake("killed", "print('PASS a'); os.kill(os.getpid(), 9)"),
    fake("raises", "print('PASS a'); raise ValueError('bad')", fatal="bad"),
    fake("closes_its_pipes", "print('PASS a'); os.close(1); os.close(2); time.sleep(300)", timeout=1),
    fake(
        "deaf_and_hung",
        STRAY.format(env=None) + "import signal; signal.signal(15, signal.SIG_IGN); time.sleep(300)",
        timeout=30 if WINDOWS else 3,
    ),
    fake("stray_without_environment", STRAY.format(env=BARE), skips=["stray"]),
    fake("floods", "print('PASS a')\nwhile True: os.write(2, b'x' * 999_999 + b'\\n')"),
    fake(
        "buries_a_failure",
        "print('PASS a'); noise = 'x' * 99 + '\\n'; print('FAIL b\\n'.join([noise * 200_000] * 2))",
    ),
    fake(
        "reopens_stderr",
        "print('PASS a'); print('FAIL b', file=sys.stderr); open('/dev/stderr', 'w').write('fine')",
    ),
    fake(
        "litters",
        "import tempfile; tempfile.mkstemp(); open(sys.argv[1] + '/kept.txt', 'w'); print('PASS a')",
        base="base",
        args=["{root}"],
    ),
]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fakes")


@pytest.fixture(scope="module")
def results(folder):
    write(folder / "base/kept.txt", "original")
    (folder / "tmp").mkdir()
    run = gdsmoke("run", write_manifest(folder, PYTHON, ROWS), env={"TMPDIR": folder / "tmp"})
    return {result.row: result for result in run.items.values()}


@pytest.mark.parametrize(
    ("row", "outcome", "cause"),
    [
        ("silent", "failed", "no evidence"),
        ("reads_stdin", "passed", ""),
        pytest.param("killed", "crashed", "SIGKILL", marks=posix_only),
        ("raises", "failed", "ValueError: bad"),
        ("closes_its_pipes", "timed out", "still running"),
        ("deaf_and_hung", "timed out", "still running"),
        ("stray_without_environment", "passed", ""),
        ("floods", "failed", "more than 100 MB"),
        ("buries_a_failure", "failed", "FAIL b"),
        pytest.param("reopens_stderr", "failed", "FAIL b", marks=posix_only),
        ("litters", "passed", ""),
    ],
)
def test_verdict(results, row, outcome, cause):
    assert results[row].outcome == outcome, why(results[row])
    assert cause in why(results[row])


@pytest.mark.parametrize("row", ["deaf_and_hung", "stray_without_environment"])
def test_no_stray_survives(results, row):
    assert not is_running(results[row].skips["stray"])


@pytest.mark.usefixtures("results")
def test_nothing_is_changed_or_left(folder):
    assert (folder / "base/kept.txt").read_text() == "original"
    assert list((folder / "tmp").iterdir()) == []


@posix_only
@pytest.mark.parametrize(
    ("workers", "send", "number"),
    [
        (1, "kill", signal.SIGTERM),
        (2, "kill", signal.SIGTERM),
        (2, "killpg", signal.SIGINT),
        (2, "killpg", signal.SIGTERM),
    ],
)
def test_interruption_leaves_nothing_and_still_reports(tmp_path, workers, send, number):
    code = STRAY.format(env=None) + "open(f'{stray.pid} {os.getpid()}.pids', 'w'); time.sleep(300)"
    manifest = write_manifest(tmp_path, PYTHON, [fake(name, code) for name in "abcde"])
    (tmp_path / "tmp").mkdir()
    with subprocess.Popen(
        [*COMMAND, "run", manifest, f"-j{workers}", f"--json={tmp_path / 'out.json'}"],
        env=environment({"TMPDIR": tmp_path / "tmp"}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while len(list(tmp_path.glob("*.pids"))) < workers and run.poll() is None:
            time.sleep(0.05)
        getattr(os, send)(run.pid, number)
        output = run.communicate(timeout=60)[0]

    assert run.returncode == 2, output
    assert "INTERRUPTED: 5 not run" in output
    assert "Traceback" not in output
    assert '"interrupted": true' in (tmp_path / "out.json").read_text()
    assert not [pid for file in tmp_path.glob("*.pids") for pid in file.stem.split() if is_running(pid)]
    assert list((tmp_path / "tmp").iterdir()) == []
