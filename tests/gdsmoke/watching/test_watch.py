"""`gdsmoke watch`, driven by real saves."""

import queue
import subprocess
import threading
from contextlib import contextmanager

import pytest

from tests.support.harness import COMMAND, environment, gdsmoke
from tests.support.importing import program
from tests.support.projects import PYTHON, fake, is_running, script, write, write_manifest, write_project

WAITING = "Watching for a save"
TIMEOUT = 120


class Watcher:
    def __init__(self, process):
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=lambda: [*map(self.lines.put, process.stdout)], daemon=True)
        self.reader.start()

    def until(self, text):
        seen = ""
        while text not in seen:
            try:
                seen += self.lines.get(timeout=TIMEOUT)
            except queue.Empty:
                pytest.fail(f"it never said {text!r}, but only:\n{seen}")
        return seen


@contextmanager
def watching(folder, *options):
    with subprocess.Popen(
        [*COMMAND, "watch", *options],
        cwd=folder,
        env=environment(),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ) as process:
        watcher = Watcher(process)
        try:
            yield watcher
        finally:
            process.terminate()
            watcher.reader.join(TIMEOUT)


@pytest.mark.full
def test_concerned_row_and_then_last_red_go_first(godot, tmp_path):
    started = tmp_path / "started"

    def noting(name):
        """Each row makes a folder of its own, since two that append to one file can lose a write."""
        folder = f'"{started.as_posix()}/%.6f {name}" % Time.get_unix_time_from_system()'
        return f"DirAccess.make_dir_absolute({folder})\n"

    files = {name + ".gd": script(f'{noting(name)}print("PASS a")\nquit()') for name in "abc"}
    files["d.gd"] = script(f'{noting("d")}print(preload("mill.gd").WORD, " flour")\nquit()')
    game = write_project(tmp_path / "game", files | {"mill.gd": 'const WORD = "PASS"'})
    rows = [{"script": name, "tripwires": False} for name in files]
    write_manifest(game, {"godot": {"project": ".", "import": False}}, rows)

    def after_saving(name, text):
        for each in started.iterdir():
            each.rmdir()
        write(game / name, text)
        return watcher.until(WAITING), [each.name[-1] for each in sorted(started.iterdir())]

    started.mkdir()
    with watching(game, "-j2") as watcher:
        assert "GREEN: 4 passed" in watcher.until(WAITING)
        output, order = after_saving("mill.gd", 'const WORD = "FAIL"')
        assert (order[0], sorted(order)) == ("d", list("abcd"))
        assert (
            output.index("FAIL flour") < output.index("4/4 items") < output.index("RED: 3 passed, 1 failed")
        )
        assert after_saving("c.gd", files["c.gd"] + "\n")[1][0] == "d"
        assert "GREEN: 4 passed" in after_saving("mill.gd", 'const WORD = "PASS"')[0]
        assert after_saving("b.gd", files["b.gd"] + "\n")[1][0] == "b"


@pytest.mark.parametrize("workers", ["-j1", "-j2"])
def test_save_cancels_the_run_and_no_verdict_is_given_on_old_files(tmp_path, workers):
    slow = f"""
        if 'slow' in open('rules.py').read():
            open({str(tmp_path / "pid")!r}, 'w').write(str(os.getpid()))
            open('rules.py', 'w').write('quick')
            time.sleep(500)
        print('PASS a')
    """
    rows = [fake("slow", slow, timeout=600), fake("other", "print('PASS a')")]
    write(write_manifest(tmp_path / "game", PYTHON, rows).with_name("rules.py"), "slow")
    with watching(tmp_path / "game", workers) as watcher:
        cancelled, _, rest = watcher.until(WAITING).partition("Cancelled")
    assert ("GREEN" in cancelled, "GREEN: 2 passed" in rest) == (False, True)
    assert not is_running((tmp_path / "pid").read_text())


@pytest.mark.parametrize("name", ["INT", "TERM"])
def test_signal_ends_it_though_a_save_came_in_the_same_run(tmp_path, name):
    """A save does not cancel an import, so the stand-in's signal always follows it within one run."""
    game = write_project(tmp_path / "game", {"a.gd": script("quit()")})
    importing = f'echo "# Saved." >> "{game}/a.gd"; sleep 1; kill -{name} $PPID; sleep 300'
    engine = program(
        tmp_path / "engine", f'case "$*" in *--version*) echo 4.6.stable;; *) {importing};; esac'
    )
    manifest = write_manifest(game, {"godot": {"project": "."}}, [{"script": "a.gd"}])
    run = gdsmoke("watch", manifest, env={"GODOT": engine}, timeout=TIMEOUT)
    assert (run.code, "interrupted" in run.out, "Cancelled" in run.out) == (2, True, False), run.out


def test_row_that_reached_the_changed_file_goes_first(tmp_path):
    started, game = tmp_path / "started", tmp_path / "game"
    code = f"import sys\nopen({str(started)!r}, 'a').write(sys.argv[1])\n__import__(sys.argv[1])"
    write(game / "main.py", code)
    for name in "abc":
        write(game / f"{name}.py", "print('PASS a')")
    rows = [{"name": name, "args": [name]} for name in "abc"]
    assert (
        gdsmoke("run", write_manifest(game, {"t": {"command": ["{python}", "main.py"]}}, rows), "--cov").code
        == 0
    )
    with watching(game, "-j1") as watcher:
        watcher.until(WAITING)
        for name in "bc":
            started.write_text("")
            write(game / f"{name}.py", "print('PASS b')")
            watcher.until(WAITING)
            assert started.read_text()[0] == name


def test_files_that_rows_write_do_not_keep_it_running(tmp_path):
    code = """
        os.makedirs(f'logs/{os.getpid()}')
        open(f'logs/{os.getpid()}/a.txt', 'w')
        time.sleep(0.3)
        print('PASS a')
    """
    write_manifest(tmp_path, PYTHON, [fake("a", code)])
    with watching(tmp_path, "--json=results.json") as watcher:
        output = watcher.until(WAITING)
        assert "count as the rows' own output: logs" in output
        write(tmp_path / "rules.py", "")
        output = watcher.until(WAITING)
    assert ("Changed: rules.py\n" in output, "Cancelled" in output, "GREEN" in output) == (True, False, True)


def test_mistake_in_the_manifest_is_shown_and_the_next_save_mends_it(tmp_path):
    manifest = write_manifest(tmp_path, PYTHON, [fake("a", "print('PASS a')")])
    good = manifest.read_text()
    with watching(tmp_path) as watcher:
        watcher.until(WAITING)
        manifest.write_text(good + "tiemout = 3\n")
        assert 'did you mean "timeout"' in watcher.until(WAITING)
        manifest.write_text(good)
        watcher.until("GREEN: 1 passed")


@pytest.mark.parametrize("name", ["'project.godot'", "f'made_{os.getpid()}.gd'"])
def test_code_that_a_row_writes_does_not_cancel_every_run(tmp_path, name):
    code = f"open({name}, 'w').write(str(os.getpid()))\ntime.sleep(0.3)\nprint('PASS a')"
    write_manifest(tmp_path, PYTHON, [fake("a", code)])
    with watching(tmp_path) as watcher:
        output = ""
        while WAITING not in output and output.count("Cancelled") < 8:
            output += watcher.until("\n")
    assert ("GREEN" in output, "this verdict may be outdated" in output) == (True, True), output
