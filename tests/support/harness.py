"""Runs the gdsmoke command as a user would."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from gdsmoke.results import RunRecord

REPO = Path(__file__).parents[2]
COMMAND = [sys.executable, "-m", "gdsmoke"]
_RECORD = TypeAdapter(RunRecord)


@dataclass
class Run:
    code: int
    out: str
    stdout: str
    record: RunRecord | None

    @property
    def items(self):
        assert self.record, self.out
        return {result.id: result for result in self.record.results}

    @property
    def only(self):
        (result,) = self.items.values()
        return result


def environment(env=None):
    """Without the variables that would make a test's run write into CI's own summary. None unsets."""
    merged = {name: value for name, value in os.environ.items() if not name.startswith("GITHUB_")} | (
        env or {}
    )
    return {name: str(value) for name, value in merged.items() if value is not None}


def gdsmoke(*arguments, cwd=None, env=None, timeout=600):
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        words = [*map(str, arguments)]
        if words[0] in ("run", "fuzz", "diff") and "--json" not in words:
            words.append(f"--json={results}")
        done = subprocess.run(
            [*COMMAND, *words],
            cwd=cwd or REPO,
            env=environment(env),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        record = _RECORD.validate_json(results.read_bytes()) if results.exists() else None
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout + done.stderr, done.stdout, record)


def why(result):
    return "\n".join(f"{problem} {problem.hint}".strip() for problem in result.problems)
