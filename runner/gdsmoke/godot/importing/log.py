"""Reads the import's output as it comes: how far it is, and its errors."""

import re
from collections import deque

from gdsmoke.process.lines import LineCutter

_STEP = re.compile(r"\[ *(\d+)% \] (\S+) \| (.*)")
_ERROR = re.compile(r"(?:USER )?(?:SCRIPT )?ERROR: (.*)")
_SCRIPT_PLACE = re.compile(r" +at: .*\((res://.*:\d+)\)")
_SCRIPT = re.compile(r"res://[^\"':]*\.gd\b")
_ASSET_FAILED = re.compile(r"Error importing '(res://.*)'")
# The editor leaks on its way out in most projects that have a plugin.
_HARMLESS = re.compile(r"(?:leaked|in use) at exit|^Pages in use exist at exit")
_LONGEST_LINE = 500
_MOST_ERRORS = 200
_LAST_LINES = 10


class ImportLog:
    def __init__(self) -> None:
        self.step = ""
        self.errors: list[str] = []
        self.errors_before_assets: int | None = None  # So many came before the first asset was imported.
        self.scripts: set[str] = set()  # The errors and warnings name these.
        self.failed: dict[str, list[str]] = {}
        self.last_lines: deque[str] = deque(maxlen=_LAST_LINES)
        self._awaits_place = False
        self._cutters = {"stdout": LineCutter(), "stderr": LineCutter()}
        self._since_failure: deque[str] = deque(maxlen=2)

    def stdout(self, chunk: bytes) -> None:
        for line in self._lines("stdout", chunk):
            if step := _STEP.match(line):
                self.step = f"{step[1]}% {step[3]}"
                if step[2] == "reimport" and self.errors_before_assets is None:
                    self.errors_before_assets = len(self.errors)
            elif not line.startswith("[ DONE ]"):
                self.last_lines.append(line)

    def stderr(self, chunk: bytes) -> None:
        for line in self._lines("stderr", chunk):
            self.last_lines.append(line)
            if len(self.scripts) < _MOST_ERRORS:
                self.scripts.update(_SCRIPT.findall(line))
            known = len(self.errors)
            if (error := _ERROR.match(line)) and not _HARMLESS.search(error[1]):
                self._add(error[1])
            elif self._awaits_place and (place := _SCRIPT_PLACE.match(line)):
                self.errors[-1] = f"{place[1]}: {self.errors[-1]}"
            self._awaits_place = len(self.errors) > known

    def _add(self, error: str) -> None:
        # An importer says what is wrong just before the engine names the asset.
        if asset := _ASSET_FAILED.match(error):
            self.failed[asset[1]] = list(self._since_failure)
            self._since_failure.clear()
            return
        self._since_failure.append(error)
        if len(self.errors) < _MOST_ERRORS:
            self.errors.append(error)

    def _lines(self, stream: str, chunk: bytes) -> list[str]:
        lines = (line.rstrip()[:_LONGEST_LINE] for line in self._cutters[stream].feed(chunk).split("\n"))
        return list(filter(None, lines))
