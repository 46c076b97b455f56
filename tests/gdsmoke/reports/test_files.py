import signal
import subprocess
import sys
from pathlib import Path

from tests.support.harness import COMMAND, environment, gdsmoke
from tests.support.platforms import WINDOWS, posix_only

EVERY_REPORT = ["--json=out/r.json", "--junit=out/r.xml", "--html=out/r.html", "--markdown=out/r.md"]


def write_manifest(folder, code):
    (folder / "fake.py").write_text(code)
    (folder / "manifest.toml").write_text(
        '[targets.fake]\ncommand = ["{python}", "fake.py"]\n[[smoke]]\nname = "one"\n'
    )


def test_an_unwritable_path_is_one_sentence_and_stops_no_other_report(tmp_path):
    write_manifest(tmp_path, "print('PASS a')")
    run = gdsmoke("run", "--junit=fake.py/r.xml", "--html=r.html", "--markdown=new/r.md", cwd=tmp_path)
    assert run.code == 2
    cause = "No such file or directory" if WINDOWS else "Not a directory"
    assert run.out.removeprefix(run.stdout) == (
        f"gdsmoke: {Path('fake.py/r.xml')}: the report for --junit cannot be written: {cause}\n"
    )
    assert "GREEN" in (tmp_path / "r.html").read_text("utf-8")
    assert "GREEN" in (tmp_path / "new/r.md").read_text("utf-8")


@posix_only
def test_an_interrupted_run_writes_every_report_and_merges_red(tmp_path):
    write_manifest(tmp_path, f"import os, time\nos.kill(os.getppid(), {signal.SIGTERM:d})\ntime.sleep(50)")
    done = subprocess.run([*COMMAND, "run", *EVERY_REPORT], cwd=tmp_path, env=environment(), timeout=60)
    assert done.returncode == 2
    texts = [file.read_text("utf-8") for file in (tmp_path / "out").iterdir()]
    assert ["the run was interrupted" in text for text in texts] == [True] * 4
    merged = gdsmoke("report", "out/r.json", "--allow-absent", cwd=tmp_path)
    assert (merged.code, "out/r.json was interrupted" in merged.out) == (1, True)


def test_no_format_is_imported_until_it_is_asked_for():
    code = "import sys, gdsmoke.cli.run; print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], cwd=Path(__file__).parent, text=True
    ).split()
    assert "gdsmoke.reports.files" in modules
    for name in ("result_file", "junit", "page", "markdown", "github"):
        assert f"gdsmoke.reports.{name}" not in modules
