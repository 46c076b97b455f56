"""A process that eats memory is ended, and memory is named as the cause."""

from types import SimpleNamespace

import psutil
import pytest

from gdsmoke.judging import hints
from gdsmoke.judging.transcript import Transcript
from gdsmoke.manifest.model import Expectation
from gdsmoke.process.ending import Ending, Stop
from gdsmoke.process.memory import bytes_of, memory_stop
from tests.support.harness import gdsmoke, why
from tests.support.platforms import WINDOWS
from tests.support.projects import PYTHON, fake, write_manifest

GB = 2**30
EAT = "held = b'x' * 300 * 2**20; print('PASS a')"
HOLD = EAT + "; import time; time.sleep(300)"
IN_A_CHILD = f"import subprocess; subprocess.run([sys.executable, '-c', {HOLD!r}])"


def test_a_limit_holds_for_the_process_and_its_children(tmp_path):
    rows = [
        fake("holds", HOLD, memory=200),
        fake("child", IN_A_CHILD, memory="0.2 GB"),
        fake("fits", EAT + "; time.sleep(0.8)", memory="1GB"),
        # Windows keeps no peak of a process that has ended.
        *([] if WINDOWS else [fake("brief", EAT, memory=200)]),
    ]
    results = {
        result.row: result for result in gdsmoke("run", write_manifest(tmp_path, PYTHON, rows)).items.values()
    }
    assert results.pop("fits").outcome == "passed"
    for result in results.values():
        assert result.outcome == "failed"
        assert "used more memory than its limit" in why(result)
        assert result.peak_memory > 200 * 2**20


@pytest.mark.parametrize(
    ("held", "before", "total", "available", "ended"),
    [
        (7, 6, 16, 8, False),
        (9, 9, 16, 6, True),
        (3, 2, 16, 1, True),
        (3, 3, 16, 1, False),  # Something else is filling the machine.
        (0.5, 0.1, 16, 1, False),
        (2.5, 2, 4, 1, False),  # A large game may need most of a small machine.
    ],
)
def test_without_a_limit_the_machine_is_protected(monkeypatch, held, before, total, available, ended):
    machine = SimpleNamespace(total=total * GB, available=available * GB)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: machine)
    assert memory_stop(held * GB, before * GB, None) is (Stop.MACHINE_OUT_OF_MEMORY if ended else None)
    assert memory_stop(held * GB, before * GB, 12 * GB) is None


def test_a_large_process_that_was_killed_points_at_memory():
    def hint(peak):
        return hints.for_ending(Expectation(), Ending(signal="SIGKILL", peak_memory=peak), Transcript())

    assert "memory runs out" in hint(2 * GB)
    assert not hint(GB // 10)


@pytest.mark.parametrize("size", [1536, "1536 MB", "1.5GB", " 1.5 gib", "1536M"])
def test_sizes(size):
    assert bytes_of(size) == 1.5 * GB


@pytest.mark.parametrize("size", [0, -1, 2_000_000_000, float("nan"), "", "lots", "1,5 GB", "512"])
def test_what_is_no_size_is_refused(size):
    with pytest.raises(ValueError, match="number of megabytes"):
        bytes_of(size)
