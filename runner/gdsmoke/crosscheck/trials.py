"""A trial runs cases on one target, compares the answers, and looks into the first difference."""

import hashlib
import re
from dataclasses import replace
from pathlib import Path

from gdsmoke.calls.files import call_file_lines
from gdsmoke.calls.steps import CallCase
from gdsmoke.crosscheck.diagnosis import Investigation
from gdsmoke.crosscheck.findings import FailedCase, compare, cut_at_incomparable
from gdsmoke.crosscheck.records import CaseRun, Limits, Session
from gdsmoke.crosscheck.session import drive
from gdsmoke.crosscheck.verdict import MOST_FINDINGS_SHOWN, ShrunkCase, Trial
from gdsmoke.judging.verdict import Verdict
from gdsmoke.results import Outcome
from gdsmoke.running.sandbox import Launcher


def observe(
    launcher: Launcher, target: str, cases: list[CallCase], limits: Limits
) -> tuple[Trial, list[CaseRun]]:
    """Runs cases whose answers are wanted, so it is a fault if one cannot be written down."""
    session = _drive(launcher, target, cases, limits)
    runs = list(map(cut_at_incomparable, session.runs))
    return _trial(launcher, target, cases, replace(session, runs=runs)), session.runs


def try_cases(
    launcher: Launcher, target: str, cases: list[CallCase], limits: Limits, source: str | None = None
) -> Trial:
    """With a source, which says what any case should give, a difference is shrunk and saved."""
    trial = _trial(launcher, target, cases, _drive(launcher, target, cases, limits))
    findings = trial.comparison.findings
    if not (source and findings) or next(iter(findings.values())).step.fatal is not None:
        return trial
    diagnosis = Investigation(launcher, source, target, limits).diagnose(cases, findings)
    trial = replace(trial, remark=diagnosis.remark)
    if diagnosis.finding is None:
        return trial
    lines = list(call_file_lines(diagnosis.cases))
    saved_as, notes = save_call_file(lines, launcher)
    return replace(trial, shrunk=ShrunkCase(diagnosis.finding, lines, saved_as), notes=trial.notes + notes)


def _drive(launcher: Launcher, target: str, cases: list[CallCase], limits: Limits) -> Session:
    if obstacles := launcher.context.targets[target].driver_obstacles():
        return Session([], Verdict(Outcome.FAILED, obstacles))
    return drive(launcher, target, cases, limits)


def _trial(launcher: Launcher, target: str, cases: list[CallCase], session: Session) -> Trial:
    comparison = compare(session.runs, launcher.row.expect.tolerance)
    shown = list(comparison.findings.values())[:MOST_FINDINGS_SHOWN]
    return Trial(
        target,
        replace(comparison, skips=comparison.skips | session.skips),
        places=[_place_of(finding, launcher.context.targets[target].source) for finding in shown],
        trouble=session.trouble,
        cases_not_run=len(cases) - len(session.runs),
        notes=session.notes,
        command=session.observed.command if session.observed else "",
        log=session.observed.transcript.log if session.observed else "",
    )


def _place_of(finding: FailedCase, folder: Path) -> str:
    """Finds the line that declares the method or the property, which may be inherited."""
    from gdsource.project import Project  # A green run does not need the parser.

    project = Project(folder)
    for script in filter(lambda path: path.endswith(".gd"), finding.scripts):
        for statement in project.outline(script).script.body:
            if statement.kind in ("func", "var", "const") and statement.name == finding.step.member:
                return f"{script}:{statement.line}"
    return ""


def save_call_file(lines: list[str], launcher: Launcher) -> tuple[str, list[str]]:
    """Gives its path, or else a note. The name holds a digest, so that no case overwrites another."""
    text, folder = "\n".join(lines) + "\n", launcher.context.save_folder
    stem = re.sub(r"[^\w-]", "_", launcher.row.name)[:60]
    file = folder / f"{stem}-{hashlib.sha256(text.encode()).hexdigest()[:8]}.jsonl"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        return "", [f"the shrunk case could not be saved: {error}"]
    return str(file), []
