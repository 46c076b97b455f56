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
from gdsmoke.judging.verdict import check_problems
from gdsmoke.manifest.model import Calls, Expectation, Fuzz
from gdsmoke.reports.text import counted
from gdsmoke.results import Difference, Outcome, Problem, Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher

_MOST_FINDINGS_SHOWN = 10


class Tally:
    def __init__(self, job: Job, launcher: Launcher) -> None:
        self.result = job.result(Outcome.PASSED)
        self.passed: dict[str, None] = {}
        self._job = job
        self._launcher = launcher

    def run(self, target_name: str, cases: list[CallCase], limits: Limits) -> Session:
        """Runs the cases and takes in all that went wrong. On a replay's target, that is shrunk."""
        if obstacles := self._launcher.context.targets[target_name].driver_obstacles():
            self.fail(Outcome.FAILED, obstacles)
            return Session()
        session = drive(self._launcher, target_name, cases, limits)
        self.result.skips.update(session.skips)
        findings = self._compare(session, counts=target_name == self._job.target)
        if findings:
            self._take_findings(findings, target_name, session, limits)
        if session.trouble:
            self.fail(session.trouble.outcome, session.trouble.problems)
        elif left := len(cases) - len(session.runs):
            self.fail(Outcome.FAILED, [Problem(f"after so many deaths or hangs, {left} cases were not run")])
        self.result = replace(self.result, notes=list(dict.fromkeys(self.result.notes + session.notes)))
        if session.observed:
            log = session.observed.transcript.log if self.result.outcome.red else ""
            self.result = replace(self.result, command=session.observed.command, log=log)
        return session

    def fail(self, outcome: Outcome, problems: list[Problem]) -> None:
        self.result.problems.extend(problems)
        if problems and self.result.outcome.green:
            self.result = replace(self.result, outcome=outcome)

    def finish(self, expect: Expectation) -> Result:
        result, has_files = self.result, isinstance(self._job.row.kind, Calls)
        passed = [name for name in self.passed if name not in result.skips]
        if result.outcome.green:
            problems = list(check_problems(expect, passed, len(passed), result.skips))
            if self._job.source and not has_files:
                hint = "a case that skips only where it is replayed is declared in replay_skips"
                problems = [replace(each, hint=hint) for each in problems]
            self.fail(Outcome.FAILED, problems)
        only_skipped = has_files and result.skips and not self._job.source
        if self.result.outcome.green and not (result.compared_calls or only_skipped):
            hint = 'give calls "returns", or a second target to compare with' if has_files else ""
            self.fail(Outcome.FAILED, [Problem("no call was compared", hint=hint)])
        return replace(self.result, passes=len(passed))

    def _compare(self, session: Session, *, counts: bool) -> list[Finding]:
        comparer, findings = Comparer(), []
        for run in session.runs:
            if finding := comparer.find(run):
                findings.append(finding)
            elif run.skip:
                self.result.skips.setdefault(run.case.name, run.skip)
            else:
                self.passed[run.case.name] = None
        if counts:
            self.result = replace(
                self.result, compared_calls=self.result.compared_calls + comparer.compared_calls
            )
        return findings

    def _take_findings(self, findings: list[Finding], target: str, session: Session, limits: Limits) -> None:
        first, source = findings[0], self._job.source
        diagnosis = Diagnosis([])
        if source and target == self._job.target and first.call.fatal is None:
            position = next(at for at, run in enumerate(session.runs) if Comparer().find(run))
            earlier = [run.case for run in session.runs[:position]]
            diagnosis = Investigation(self._launcher, source, target, limits).diagnose(findings, earlier)
        most = 1 if isinstance(self._job.row.kind, Fuzz) else _MOST_FINDINGS_SHOWN
        problems = [each.to_problem(self._method_place(each, target, session)) for each in findings[:most]]
        if rest := Counter(finding.call.name for finding in findings[most:]):
            problems.append(Problem(f"{counted(rest.total(), 'more case')} went wrong, in {', '.join(rest)}"))
        if target != self._job.target:
            problems = [replace(each, text=f"on {target}: {each.text}") for each in problems]
        self.fail(first.fault.outcome, problems + ([Problem(diagnosis.remark)] if diagnosis.remark else []))
        self.result = replace(self.result, difference=self._difference(first, diagnosis))

    def _method_place(self, finding: Finding, target_name: str, session: Session) -> str:
        name, _, method = finding.call.name.rpartition(".")
        return self._launcher.context.targets[target_name].place_of_function(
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
            self._launcher.context.save_folder
            / f"{stem}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.jsonl"
        )
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        except OSError as error:
            self.result.notes.append(f"the shrunk case could not be saved: {error}")
            return ""
        return str(file)
