"""Puts the questions to the engine, and starts it again after each one that crashes or hangs it."""

import json
import time
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from gdsmoke.checking.answers import MARK, Answer, Answers, Question, read_answers
from gdsmoke.checking.dependencies import DOCUMENT_SUFFIXES, Dependencies
from gdsmoke.errors import UsageError
from gdsmoke.godot.records import replace_text
from gdsmoke.process.ending import Ending
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import check_start

_LOG_LINES_SHOWN = 10
_NO_PRELOAD = "Could not preload resource file"


def ask_engine(
    launcher: Launcher,
    target: str,
    dependencies: Dependencies,
    first: list[Question],
    later: Future[list[Question]],
) -> Answers:
    """Asks all over again in another order, if a cycle of files may have failed only where it was entered."""
    answers = _Session(launcher, target, dependencies).ask(first, later)
    scripts = {error.file for error in answers.script_errors if _NO_PRELOAD in error.text}
    cycles = [
        (script, path)
        for script in sorted(scripts)
        for path in dependencies.direct(script)
        if path.endswith(DOCUMENT_SUFFIXES) and script in dependencies.needed_by([path])
    ]
    if not cycles:
        return answers
    loads = [Question("load", path) for _, path in cycles]
    again = _Session(launcher, target, dependencies).ask([*loads, *first], later)
    broken = {error.file for error in again.script_errors}
    if broken < {error.file for error in answers.script_errors}:
        return replace(again, loaded_first=[path for script, path in cycles if script not in broken])
    return answers


class _Session:
    def __init__(self, launcher: Launcher, target: str, dependencies: Dependencies) -> None:
        self._launcher = launcher
        self._target = target
        self._dependencies = dependencies
        self._given: dict[Question, Answer] = {}
        self._fatal: dict[Question, Ending] = {}
        self._lost_files: set[str] = set()
        self._suspects: list[Question] = []
        self._asked_again: set[Question] = set()

    def ask(self, first: list[Question], later: Future[list[Question]]) -> Answers:
        """The engine begins with the first questions while the later ones are still being worked out."""
        ending = self._run(first, later)
        self._finish([*first, *later.result()], ending)
        # The engine says that a script needs a broken one, but why that is broken only when it is loaded.
        failed = [
            each.file for each, answer in self._given.items() if each.kind == "load" and not answer.value
        ]
        if needed := self._open(self._loads_for(failed)):
            self._finish(needed, self._run(needed))
        repeated = [question for question in self._suspects if question in self._given]
        return Answers(self._given, self._fatal, self._lost_files, repeated)

    def _finish(self, questions: list[Question], ending: Ending) -> None:
        """Goes on after a process that ended in that way, until each question is answered or given up."""
        while questions := self._open(questions):
            suspect = questions[0]
            # The fault may lie in a file that this one needs, so those are loaded first, one by one.
            needed = self._open(self._loads_for([suspect.file]))
            inner = [each for each in needed if each not in self._asked_again and each != suspect]
            if suspect in self._asked_again or (ending.stop and not inner):
                self._fatal[suspect] = ending
                self._dependencies.needed_by(question.file for question in questions)
                self._lost_files |= self._dependencies.needing({suspect.file} - {""})
            else:
                self._suspects.append(suspect)
                self._asked_again.update([*inner, suspect])
                questions = [*inner, *questions]
            if questions := self._open(questions):
                ending = self._run(questions)

    def _open(self, questions: list[Question]) -> list[Question]:
        settled = self._given.keys() | self._fatal.keys()
        return [
            each
            for each in dict.fromkeys(questions)
            if each not in settled and each.file not in self._lost_files
        ]

    def _loads_for(self, files: list[str]) -> list[Question]:
        return [
            Question("load", path)
            for path in self._dependencies.needed_by(files)
            if self._dependencies.exists(path)
        ]

    def _run(self, first: list[Question], later: Future[list[Question]] | None = None) -> Ending:
        process = self._launcher.row.process
        with self._launcher.sandbox(self._target) as sandbox:
            files = {part: sandbox.folder / f"{part}.json" for part in ("FIRST", "LATER")}
            _write(files["FIRST"], first)
            start = replace(
                check_start(self._launcher.row, sandbox.target),
                env={f"GDSMOKE_{part}_QUESTIONS": str(file) for part, file in files.items()},
            )
            if later is None:
                later = Future()
                later.set_result([])
            written: Future[None] = Future()
            later.add_done_callback(lambda done: _write_when_done(files["LATER"], done, written))
            output = _Output(process.timeout, written)
            ending = sandbox.run_unread(start, output.take, output)
            written.result()
        text = b"".join(output.chunks).decode(errors="replace")
        if MARK not in text:
            last_lines = "\n".join(text.splitlines()[-_LOG_LINES_SHOWN:])
            raise UsageError(f"the engine {ending} before it had checked any file\n{last_lines}".strip())
        self._given |= read_answers(text, [*first, *later.result()])
        return ending


class _Output:
    """Collects the inspector's stderr, and notices when no answer has come for too long."""

    def __init__(self, limit: float, questions_written: Future[None]) -> None:
        self.chunks: list[bytes] = []
        self._limit = limit
        self._questions_written = questions_written
        self._last_answer = time.monotonic()

    def take(self, chunk: bytes) -> None:
        self.chunks.append(chunk)
        if MARK.encode() in chunk:
            self._last_answer = time.monotonic()

    def quiet_for(self) -> float:
        if not self._questions_written.done():
            self._last_answer = time.monotonic()
        return time.monotonic() - self._last_answer

    def has_stalled(self) -> bool:
        return self.quiet_for() > self._limit


def _write_when_done(file: Path, later: Future[list[Question]], written: Future[None]) -> None:
    try:
        # Without the file the engine would wait. The caller meets the exception when it asks for the result.
        _write(file, [] if later.exception() else later.result())
    except OSError as error:
        written.set_exception(error)
    else:
        written.set_result(None)


def _write(file: Path, questions: list[Question]) -> None:
    """The file appears whole, since the engine reads it as soon as it exists."""
    text = json.dumps([[each.kind, each.subject, *each.details] for each in questions], ensure_ascii=False)
    replace_text(file, text)
