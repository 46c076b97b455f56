"""Adds up the sessions of one job into its result."""

import hashlib
import re
from collections import Counter
from dataclasses import replace

from gdsmoke.calls.files import CallCase
from gdsmoke.calls.values import show
from gdsmoke.crosscheck.diagnosis import Diagnosis, Investigation
from gdsmoke.crosscheck.findings import Comparer, Finding
from gdsmoke.crosscheck.session import Limits, Session, drive
from gdsmoke.godot.sources import sources_of
from gdsmoke.judging.verdict import check_problems
from gdsmoke.manifest.model import Expectation, GodotTarget
from gdsmoke.reports.text import counted
from gdsmoke.results import Difference, Outcome, Problem, Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Bench
from gdsmoke.running.scripts import engine_obstacles

_MOST_FINDINGS_SHOWN = 10


class Tally:
    def __init__(self, job: Job, bench: Bench) -> None:
        self.result = Result(job.row.name, job.column, Outcome.PASSED)
        self.passed: dict[str, None] = {}
        self._job = job
        self._bench = bench

    def run(self, target_name: str, cases: list[CallCase], limits: Limits) -> Session:
        """Runs the cases and takes in all that went wrong. On a replay's target, that is shrunk."""
        context = self._bench.context
        target = context.targets[target_name]
        if isinstance(target, GodotTarget):
            sources = sources_of(target.project, context.scratch)
            if obstacles := engine_obstacles(target, sources, target.adapter or "res://"):
                self.fail(Outcome.FAILED, obstacles)
                return Session()
        session = drive(self._bench, target_name, cases, limits)
        self.result.skips |= session.skips
        findings = self._compare(session, counts=target_name == self._job.target)
        if findings:
            self._take_findings(findings, target_name, session, limits)
        if session.trouble:
            self.fail(session.trouble.outcome, session.trouble.problems)
        elif left := len(cases) - len(session.runs):
            self.fail(Outcome.FAILED, [Problem(f"after so many deaths or hangs, {left} cases were not run")])
        self.result.notes = list(dict.fromkeys(self.result.notes + session.notes))
        if session.observed:
            self.result.command = session.observed.command
            self.result.log = session.observed.transcript.log if self.result.outcome.red else ""
        return session

    def fail(self, outcome: Outcome, problems: list[Problem]) -> None:
        self.result.problems += problems
        if problems and self.result.outcome.green:
            self.result.outcome = outcome

    def finish(self, expect: Expectation) -> Result:
        result = self.result
        passed = [name for name in self.passed if name not in result.skips]
        if result.outcome.green:
            problems = list(check_problems(expect, passed, len(passed), result.skips))
            if self._job.source and not self._job.row.calls:
                hint = "a case that skips only where it is replayed is declared in replay_skips"
                problems = [replace(each, hint=hint) for each in problems]
            self.fail(Outcome.FAILED, problems)
        only_skipped = self._job.row.calls and result.skips and not self._job.source
        if result.outcome.green and not (result.compared_calls or only_skipped):
            hint = 'give calls "returns", or a second target to compare with' if self._job.row.calls else ""
            self.fail(Outcome.FAILED, [Problem("no call was compared", hint=hint)])
        result.passes = len(passed)
        return result

    def _compare(self, session: Session, *, counts: bool) -> list[Finding]:
        comparer, findings = Comparer(), []
        for run in session.runs:
            if finding := comparer.find(run):
                findings.append(finding)
            elif run.skip:
                self.result.skips.setdefault(run.case.name, run.skip)
            else:
                self.passed[run.case.name] = None
        self.result.compared_calls += comparer.compared_calls if counts else 0
        return findings

    def _take_findings(self, findings: list[Finding], target: str, session: Session, limits: Limits) -> None:
        first, source = findings[0], self._job.source
        diagnosis = Diagnosis([])
        if source and target == self._job.target and first.call.fatal is None:
            position = next(at for at, run in enumerate(session.runs) if Comparer().find(run))
            earlier = [run.case for run in session.runs[:position]]
            diagnosis = Investigation(self._bench, source, target, limits).diagnose(findings, earlier)
        most = 1 if self._job.row.fuzz else _MOST_FINDINGS_SHOWN
        problems = [each.to_problem(self._method_place(each, target, session)) for each in findings[:most]]
        if rest := Counter(finding.call.name for finding in findings[most:]):
            problems.append(Problem(f"{counted(rest.total(), 'more case')} went wrong, in {', '.join(rest)}"))
        if target != self._job.target:
            problems = [replace(each, text=f"on {target}: {each.text}") for each in problems]
        self.fail(first.fault.outcome, problems + ([Problem(diagnosis.remark)] if diagnosis.remark else []))
        self.result.difference = self._difference(first, diagnosis)

    def _method_place(self, finding: Finding, target_name: str, session: Session) -> str:
        context = self._bench.context
        target = context.targets[target_name]
        if not isinstance(target, GodotTarget):
            return ""
        name, _, method = finding.call.name.rpartition(".")
        return sources_of(target.project, context.scratch).place_of_function(
            session.scripts.get(name, ""), method
        )

    def _difference(self, first: Finding, diagnosis: Diagnosis) -> Difference:
        shown = diagnosis.finding or first
        expected = (
            show(shown.call.returns, indent=2) if shown.call.fatal is None else f"a death: {shown.call.fatal}"
        )
        difference = Difference(shown.case.name, str(shown.call), shown.path, expected, shown.actual)
        if not diagnosis.cases:
            return difference
        lines = [line for case in diagnosis.cases for line in case.to_lines()]
        return replace(
            difference, shrunk=lines, shrunk_problem=str(shown.fault.problem), saved_as=self._save(lines)
        )

    def _save(self, lines: list[str]) -> str:
        """The name holds a digest, so a case saved earlier is never overwritten by another."""
        text = "\n".join(lines) + "\n"
        stem = re.sub(r"[^\w-]", "_", self._job.row.name)[:60]
        file = (
            self._bench.context.save_folder / f"{stem}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.jsonl"
        )
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        except OSError as error:
            self.result.notes.append(f"the shrunk case could not be saved: {error}")
            return ""
        return str(file)
