"""Measures command targets inside their own processes, with coverage.py."""

import io
import json
from dataclasses import dataclass

from gdsmoke.manifest.model import CommandTarget
from gdsmoke.running.context import Context


@dataclass(frozen=True)
class Measured:
    report: str
    branch_percent: float


def start_measuring(context: Context) -> None:
    context.coverage = True
    for target in _measured(context):
        settings = context.coverage_settings(target.name)
        settings.parent.mkdir(exist_ok=True)
        run = {
            "data_file": str(settings.with_name("data")),
            "source": target.cov_source or [_default_source(target)],
            "omit": target.cov_omit,
            "branch": True,
            "parallel": True,
            "patch": ["_exit"],
            "disable_warnings": ["module-not-imported", "no-data-collected", "module-not-measured"],
        }
        lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in run.items()]
        settings.write_text("\n".join(["[tool.coverage.run]", *lines]), encoding="utf-8")


def collect(context: Context) -> Measured:
    from coverage import Coverage, CoverageException

    folder = context.coverage_settings("any").parent
    coverage = Coverage(data_file=str(folder / "data"), config_file=False, branch=True)
    report = io.StringIO()
    try:
        coverage.combine([str(folder)], strict=True)
        coverage.report(file=report, show_missing=True, skip_covered=True, precision=1)
        coverage.json_report(outfile=str(folder / "totals.json"))
    except CoverageException:
        return Measured("Nothing was measured: --cov needs a command target whose Python has coverage.py.", 0)
    totals = json.loads((folder / "totals.json").read_bytes())["totals"]
    covered, branches = totals["covered_branches"], totals["num_branches"]
    percent = 100 * covered / branches if branches else 100
    return Measured(f"{report.getvalue()}Branches covered: {covered} of {branches} ({percent:.1f}%)", percent)


def _measured(context: Context) -> list[CommandTarget]:
    return [target for target in context.targets.values() if isinstance(target, CommandTarget)]


def _default_source(target: CommandTarget) -> str:
    """The package that `-m` names, or else the manifest's folder, where processes start."""
    module = target.command[target.command.index("-m") + 1 :] if "-m" in target.command else ()
    return module[0].partition(".")[0] if module and "." in module[0] else "."
