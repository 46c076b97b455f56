"""Reads both streams of a process, as they come, into a Transcript."""

import re
import threading
import time
from collections.abc import Collection

from gdsmoke.calls.protocol import CHECKPOINT
from gdsmoke.godot.frames import FRAME_COUNT
from gdsmoke.judging import error_blocks, guesses, markers
from gdsmoke.judging.error_blocks import ErrorBlock, Origin
from gdsmoke.judging.markers import Marker
from gdsmoke.judging.patterns import Patterns
from gdsmoke.judging.tolerance import Tolerances, is_never_known
from gdsmoke.judging.transcript import MOST_IDS, MOST_VALUE_LINES, Event, Kind, Transcript
from gdsmoke.manifest.baseline import Baseline
from gdsmoke.manifest.model import DEFAULT_TIMEOUT, Expectation
from gdsmoke.process.lines import BoundedLog, LineCutter
from gdsmoke.results import Tolerance

_CLUES = (*guesses.CLUES, *error_blocks.CLUES, "\x1e")
_CLUE = re.compile("|".join(map(re.escape, _CLUES)))
_OWN_LINE = re.compile(rf"({re.escape(CHECKPOINT)}|{re.escape(FRAME_COUNT)})(\d{{1,12}})\n?")
_LEAK = re.compile(
    r"leaked at exit|RIDs? of type \S+ (?:was|were) leaked|resources? still in use at exit"
    r"|Pages in use exist at exit|: leaked \d+ bytes"
)
_KINDS = {
    Origin.SCRIPT: Kind.SCRIPT_ERROR,
    Origin.PYTHON: Kind.SCRIPT_ERROR,
    Origin.ENGINE: Kind.ERROR,
    Origin.GAME: Kind.ERROR,
    Origin.CRASH: Kind.CRASH,
}
_CAN_BE_TOLERATED = (Kind.SCRIPT_ERROR, Kind.ERROR, Kind.LEAK, Kind.FAIL)
_MOST_NEW_ERRORS = 1000
_LONGEST_ID = 200
_MOST_VALUES = 10


class Reader:
    def __init__(
        self,
        expect: Expectation,
        baseline: Baseline | None = None,
        folders: dict[str, str] | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        """`folders` gives the words that stand for this machine's paths in the baseline."""
        self.transcript = Transcript()
        self.last_news = time.monotonic()  # An error that only repeats is no sign of life.
        self.log = BoundedLog()
        self.lock = threading.Lock()
        self._patterns = Patterns(timeout)
        self._baseline = baseline or Baseline()
        self._tolerances = Tolerances(expect.allow_errors, self._baseline, self._patterns, folders or {})
        self._fatal = (expect.fatal,) if expect.fatal else ()
        self._expect = expect
        self.classify = markers.read_exact if expect.exact_markers else guesses.classify
        self._declared = expect.declared_ids
        self._passes_to_count = expect.checks if isinstance(expect.checks, int) else 0
        self.stdout, self.stderr = _Stream(self), _Stream(self)

    @property
    def broken(self) -> bool:
        """Says whether a script error was logged that is not tolerated. Its block may still be open."""
        with self.lock:
            blocks = [each.block for each in (self.stdout, self.stderr) if each.block]
            return self.transcript.has(Kind.SCRIPT_ERROR) or any(
                block.origin is Origin.SCRIPT and not self._tolerances.of_error(block, may_be_known=True)
                for block in blocks
            )

    def finish(self) -> Transcript:
        self.stdout.finish()
        self.stderr.finish()
        self.transcript.log = str(self.log)
        self.transcript.slow_patterns = self._patterns.too_slow
        return self.transcript

    def matching(self, lines: list[str]) -> set[str]:
        """Gives the lines that one of the row's own patterns matches."""
        patterns = (*self._expect.success, *self._expect.failure, *self._fatal)
        return {line for pattern in patterns for line in self._patterns.matching(pattern, lines)}

    def read_line(self, line: str, marker: Marker | None, rest: str, call: int | None) -> None:
        self.last_news = time.monotonic()
        expect = self._expect
        if marker is Marker.LIKELY_FAIL and (tolerances := self._tolerances.of_line(line)):
            self.transcript.tolerate(tolerances)
            marker = None
        failure = self._patterns.first(expect.failure, [line]) if expect.failure else None
        if failure or marker in (Marker.FAIL, Marker.LIKELY_FAIL):
            is_guess = marker is Marker.LIKELY_FAIL
            self._add(Event(Kind.FAIL, line.strip(), call=call, pattern=failure or "", is_guess=is_guess))
            return
        if expect.success and marker is not Marker.SKIP:
            self.transcript.successes.update(
                each for each in expect.success if self._patterns.matching(each, [line])
            )
        if marker is Marker.PASS:
            self._read_pass(rest)
        elif marker is Marker.SKIP:
            self._read_skip(rest)
        elif marker is Marker.VALUE:
            self._read_value(rest)
        elif self._is_reason([line]):
            self._add(Event(Kind.REASON if marker is Marker.FATAL else Kind.MENTION, line.strip(), call=call))
        elif marker is Marker.FATAL:
            self._add(Event(Kind.FATAL, line.strip(), call=call))

    def read_block(self, block: ErrorBlock, call: int | None) -> None:
        # A marker counts just the same when it is the text of a push_error or a push_warning.
        texts = [block.lines[0].partition(":")[2], *block.lines[1:]]
        said = dict(map(self.classify, texts)) if block.origin in (Origin.GAME, Origin.WARNING) else {}
        if Marker.SKIP in said:
            self._read_skip(said[Marker.SKIP])
        failure = self._patterns.first(self._expect.failure, block.lines)
        if kind := self._kind_of(block, said, is_failure=bool(failure)):
            event = Event(kind, "\n".join(block.lines), block.place, call, failure or "")
            can_be_tolerated = not failure and Marker.FAIL not in said and kind in _CAN_BE_TOLERATED
            may_be_known = kind is not Kind.LEAK and Marker.LIKELY_FAIL not in said
            tolerances = (
                self._tolerances.of_error(block, may_be_known=may_be_known) if can_be_tolerated else []
            )
            if not (tolerances and self._tolerate(event, tolerances)):
                can_be_recorded = can_be_tolerated and may_be_known and not is_never_known(block)
                self._add(event._replace(can_be_recorded=can_be_recorded))

    def _tolerate(self, event: Event, tolerances: list[Tolerance]) -> bool:
        """Says whether it could, since endless different errors cannot all be kept."""
        transcript, first = self.transcript, tolerances[0]
        if first.error and first.error not in self._baseline.errors:
            if first not in transcript.newly_known and len(transcript.newly_known) >= _MOST_NEW_ERRORS:
                return False
            transcript.newly_known.setdefault(first, event)
        transcript.tolerate(tolerances, aborts=event.kind is Kind.SCRIPT_ERROR)
        if event.kind is Kind.SCRIPT_ERROR:
            self._add(event._replace(kind=Kind.TOLERATED_FAULT))
        return True

    def _kind_of(
        self, block: ErrorBlock, said: Collection[Marker | None], *, is_failure: bool
    ) -> Kind | None:
        kind, lines = _KINDS.get(block.origin), block.lines
        if block.origin in (Origin.GAME, Origin.CRASH) and self._is_reason(lines):
            return Kind.REASON
        if is_failure:
            return kind or Kind.FAIL
        if Marker.FAIL in said or Marker.FATAL in said:
            return Kind.FAIL if Marker.FAIL in said else Kind.FATAL
        if block.origin is Origin.WARNING and Marker.LIKELY_FAIL in said:
            return Kind.FAIL
        reported_by_engine = block.origin in (Origin.ENGINE, Origin.WARNING) or not block.located
        return Kind.LEAK if reported_by_engine and _LEAK.search(lines[0]) else kind

    def _is_reason(self, lines: list[str]) -> bool:
        return bool(self._fatal and self._patterns.first(self._fatal, lines))

    def _add(self, event: Event) -> None:
        if self.transcript.add(event):
            self.last_news = time.monotonic()

    def _read_pass(self, text: str) -> None:
        transcript = self.transcript
        transcript.pass_lines += 1
        if len(transcript.distinct_passes) < self._passes_to_count:
            transcript.distinct_passes.add(hash(text))
        check_id = self._split_id(text)[0]
        if len(transcript.passed) < MOST_IDS or check_id in self._declared:
            transcript.passed[check_id] = None

    def _read_skip(self, text: str) -> None:
        check_id, reason = self._split_id(text)
        if len(self.transcript.skipped) < MOST_IDS or check_id in self._declared:
            self.transcript.skipped.setdefault(check_id, reason[:1000])

    def _read_value(self, text: str) -> None:
        name, _, value = text.partition(" ")
        if self._expect.agree and len(self.transcript.value_lines) <= MOST_VALUE_LINES:
            self.transcript.value_lines.append((name, value.strip()))
        if name in self._expect.returns:
            seen = self.transcript.values.setdefault(name, [])
            if value.strip() not in seen:
                seen[_MOST_VALUES:] = [value.strip()]

    def _split_id(self, text: str) -> tuple[str, str]:
        """An id runs up to the first colon, unless the manifest declares the whole text or its first word."""
        check_id, reason = markers.split_id(text)
        if check_id not in self._declared:
            for candidate in (text, text.partition(" ")[0]):
                if candidate in self._declared:
                    return candidate, text[len(candidate) :].strip(" -")
        return check_id[:_LONGEST_ID], reason


class _Stream:
    """An error's lines follow each other on one stream, so each stream keeps its own place."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._cutter = LineCutter()
        self.block: ErrorBlock | None = None
        self._call: int | None = None

    def __call__(self, chunk: bytes) -> None:
        with self._reader.lock:
            self._read_text(self._cutter.feed(chunk))

    def finish(self) -> None:
        self._read_text(self._cutter.finish())
        self._close_blocks()

    def _read_text(self, text: str) -> None:
        reader = self._reader
        reader.log.add(_OWN_LINE.sub("", text) if "\x1e" in text else text)
        lowered = text.lower()
        has_clues = any(clue in lowered for clue in _CLUES)
        lines = list(filter(None, text.split("\n")))
        matching = reader.matching(lines)
        skipped_one = bool(text)
        if self.block or has_clues or matching:
            skipped_one = False
            for line in lines:
                if self.block or line in matching or (has_clues and _CLUE.search(line.lower())):
                    self._read_line(line)
                else:
                    skipped_one = True
        if skipped_one:
            reader.last_news = time.monotonic()
        if self is reader.stdout and text.strip():
            reader.transcript.last_line = text.rstrip().rpartition("\n")[2].strip()[:_LONGEST_ID]

    def _read_line(self, line: str) -> None:
        if "\x1e" in line and (own := _OWN_LINE.search(line)):
            self._read_line(line[: own.start()])
            self._close_blocks()
            if own[1] == CHECKPOINT:
                self._call = self._reader.transcript.last_call = int(own[2])
            else:
                self._reader.transcript.frames = int(own[2])
            return
        if not line or (self.block and self.block.take(line)):
            return
        self._close_blocks()
        marker, rest = self._reader.classify(line)
        self.block = error_blocks.open_block(
            line, is_marker=marker in (Marker.PASS, Marker.SKIP, Marker.VALUE)
        )
        if self.block is None:
            self._reader.read_line(line, marker, rest, self._call)

    def _close_blocks(self) -> None:
        while block := self.block:
            self.block = None
            self._reader.read_block(block, self._call)
            for line in block.undecided:
                self._read_line(line)
