"""After a script error, a process is ended only once it has nothing left to do."""

from types import SimpleNamespace

import pytest

from gdsmoke.process.idleness import Idleness
from tests.support.harness import gdsmoke, why
from tests.support.projects import script, write_manifest, write_project

BOOT = b"Requested V-Sync mode: Enabled - FPS will likely be capped to the monitor refresh rate.\n"


def ended_after(*, cpu_share, frame_rate=None, wants_to_run=False, grace=2.0, frames_until=99):
    """Plays 20 silent seconds, and gives the time at which the process was found idle."""
    now = 0.0
    usage = SimpleNamespace(cpu_seconds=lambda: now * cpu_share, wants_to_run=lambda: wants_to_run)
    idleness = Idleness(usage, grace, lambda: now)
    if frame_rate is not None:
        idleness.take_frame_rates(BOOT)
    for look in range(80):
        now = look / 4
        if frame_rate and look % 4 == 0 and 4 <= now <= frames_until:
            idleness.take_frame_rates(b"Project FPS: %d (6.89 mspf)\r\n" % frame_rate)
        if idleness.has_lasted(now):
            return now
    return None


@pytest.mark.parametrize(
    ("process", "expected"),
    [
        pytest.param({"cpu_share": 0}, 2, id="a command that sleeps"),
        pytest.param({"cpu_share": 1}, None, id="a command that computes"),
        pytest.param({"cpu_share": 0.03, "wants_to_run": True}, None, id="the same, on a loaded machine"),
        pytest.param({"cpu_share": 0.03, "frame_rate": 145}, 4, id="an engine that idles"),
        pytest.param({"cpu_share": 0.03, "frame_rate": 145, "grace": 9}, 9, id="the same, with more grace"),
        pytest.param({"cpu_share": 1, "frame_rate": 60_000}, 4, id="the same, with fixed steps"),
        pytest.param({"cpu_share": 0.01, "frame_rate": 0}, None, id="a script that polls"),
        pytest.param({"cpu_share": 0.01, "frame_rate": 2}, None, id="a script that blocks in each frame"),
        pytest.param({"cpu_share": 0.9, "frame_rate": 100}, None, id="a script that computes in each frame"),
        pytest.param(
            {"cpu_share": 0.01, "frame_rate": 145, "grace": 6.25, "frames_until": 6},
            None,
            id="a script that resumes just in time",
        ),
    ],
)
def test_only_an_idle_process_is_ended(process, expected):
    assert ended_after(**process) == expected


def test_frame_rates_leave_the_output_as_it_was():
    output = BOOT + b"FAProject FPS: 145 (6.89 mspf)\nIL a\nProject FPS: low\n"
    assert Idleness(None, 2).take_frame_rates(output) == b"FAIL a\nProject FPS: low\n"


def after_an_error(wait):
    body = f'old_bug()\nvar end := Time.get_ticks_msec() + 5500\n{wait}\nprint("FAIL late")\nquit(1)'
    return script(body, "func old_bug():\n    var barn = null\n    barn.open()")


def test_real_engine(godot, tmp_path):
    files = {
        "polls.gd": after_an_error("while Time.get_ticks_msec() < end: OS.delay_msec(5)"),
        "timer.gd": after_an_error("while Time.get_ticks_msec() < end: await create_timer(0.5).timeout"),
        "idles.gd": after_an_error("await create_timer(1000).timeout"),
    }
    rows = [{"script": "polls.gd"}, {"script": "timer.gd", "grace": 30}, {"script": "idles.gd"}]
    write_project(tmp_path, files)
    manifest = write_manifest(tmp_path, {"godot": {"project": ".", "import": False}}, rows)
    polls, timer, idles = gdsmoke("run", manifest, "-j3", env={"GODOT": godot}).items.values()
    for result in (polls, timer):
        assert "Nonexistent function 'open'" in why(result)
        assert "FAIL late" in why(result)
    assert "fallen silent" in why(idles)
    assert "raise the row's grace" in why(idles)
    assert "FPS" not in idles.log + idles.command
