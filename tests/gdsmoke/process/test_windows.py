"""What differs on Windows. The pure parts are tested everywhere."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from gdsmoke.process.ending import Ending
from gdsmoke.process.quoting import shell_line
from gdsmoke.process.windows import with_status
from tests.support.harness import COMMAND, environment, gdsmoke, why
from tests.support.platforms import windows_only
from tests.support.projects import PYTHON, fake, is_running, write, write_manifest

CMD, POWERSHELL, GIT_BASH = {"PROMPT": "$P$G"}, {}, {"MSYSTEM": "MINGW64"}


@pytest.mark.parametrize(
    ("words", "shell", "line"),
    [
        (["g", r"sub\m.toml", "-k", "a[py]"], CMD, r"g sub\m.toml -k a[py]"),
        (["g", "a[x->y]", "my game", ""], CMD, 'g "a[x->y]" "my game" ""'),
        (["g", "a[x->y]", "my game"], POWERSHELL, 'g "a[x->y]" "my game"'),
        ([r"C:\Program Files\g.exe", "-s"], CMD, r'"C:\Program Files\g.exe" -s'),
        ([r"C:\Program Files\g.exe", "-s"], POWERSHELL, r'& "C:\Program Files\g.exe" -s'),
        (["g", "my game\\", 'say "&"'], CMD, r'g "my game\\" "say ""&"""'),
        (["g", "it's $5"], POWERSHELL, "g 'it''s $5'"),
        (["g", r"sub\m.toml"], GIT_BASH, r"g 'sub\m.toml'"),
    ],
)
def test_quoting(words, shell, line):
    assert shell_line(words, "win32", shell) == line


@pytest.mark.parametrize(
    ("status", "text", "signal"),
    [
        (0xFFFFFFFF, "exited 255", None),
        (0xFFFFFF00, "exited 4294967040", None),
        (3, "exited 3", "SIGABRT"),
        (0xC0000005, "died of exception 0xC0000005", "SIGSEGV"),
        (0xE06D7363, "died of exception 0xE06D7363", None),
    ],
)
def test_exit_status(status, text, signal):
    ending = with_status(Ending(), status)
    assert (str(ending), ending.stands_for) == (text, signal)


def test_endings_mean_the_same_on_every_platform(tmp_path):
    no_core = "" if sys.platform == "win32" else "import resource; resource.setrlimit(4, (0, 0)); "
    rows = [
        fake("minus_one", "print('PASS a'); sys.exit(-1)", exit=255),
        fake("aborts", no_core + "print('PASS a'); os.abort()", exit="SIGABRT"),
        fake("lives", "print('PASS a')", exit="SIGKILL"),
    ]
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, rows), "-j1")
    assert [result.outcome for result in run.items.values()] == ["passed", "passed", "failed"], run.out


def test_piped_output_is_utf_8(tmp_path):
    manifest = write_manifest(tmp_path, PYTHON, [fake("état", "print('FAIL 状态')")])
    output = gdsmoke("run", manifest, env={"PYTHONIOENCODING": None, "PYTHONUTF8": None}).stdout
    assert "état" in output
    assert "FAIL 状态" in output


@windows_only
def test_batch_files_are_found_and_get_their_arguments_as_text(tmp_path):
    folder = tmp_path / "my game"
    write(folder / "tools/show.py", "import json, sys; print('VALUE words', json.dumps(sys.argv[1:]))")
    write(folder / "tools/t.cmd", f'@"{sys.executable}" "%~dp0show.py" %*')
    names = {"on_path": "t", "backslash": r"tools\t.cmd", "no_extension": "tools/t"}
    words = ["a&b", "c > d", "--e=f"]
    row = {"name": "a", "args": words, "returns": {"words": words}}
    manifest = write_manifest(folder, {name: {"command": [each]} for name, each in names.items()}, [row])
    run = gdsmoke("run", manifest, "-j1", env={"PATH": f"{folder / 'tools'};{os.environ['PATH']}"})
    assert [why(result) or result.outcome for result in run.items.values()] == ["passed"] * 3


@windows_only
def test_cmd_reads_a_line_back_as_it_was_meant():
    words = [r"sub\m.toml", "a[x->y]", "my game\\", "a&b", "it's"]
    line = shell_line(
        [sys.executable, "-c", "import json, sys; print(json.dumps(sys.argv[1:]))", *words], "win32", CMD
    )
    assert json.loads(subprocess.run(line, shell=True, capture_output=True, check=True).stdout) == words


@windows_only
@pytest.mark.parametrize("workers", [1, 2])
def test_rows_end_when_gdsmoke_is_killed(tmp_path, workers):
    code = "open(f'{os.getpid()}.pid', 'w'); time.sleep(300)"
    manifest = write_manifest(tmp_path, PYTHON, [fake(name, code) for name in "ab"])
    with psutil.Popen(
        [*COMMAND, "run", manifest, f"-j{workers}"], env=environment({"TMPDIR": tmp_path})
    ) as run:
        while len(list(tmp_path.glob("*.pid"))) < workers and run.poll() is None:
            time.sleep(0.05)
        run.kill()
    pids, deadline = [file.stem for file in tmp_path.glob("*.pid")], time.monotonic() + 60
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert len(pids) == workers
    assert not any(map(is_running, pids))
