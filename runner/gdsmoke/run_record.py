"""Gives the verdict on a run as a whole, whether a command or plain pytest ran its jobs."""

from dataclasses import dataclass, field, replace

from gdsmoke.adoption.unlisted import unlisted_remarks
from gdsmoke.judging.items import join_parts
from gdsmoke.judging.known_errors import unused_among, with_tolerance_notes
from gdsmoke.results import Outcome, Result, RunRecord
from gdsmoke.running.coverage import Measurement, with_coverage
from gdsmoke.running.planning import Plan


@dataclass
class RunFacts:
    """A run gathers these as it goes, so that whatever ends it loses nothing."""

    results: dict[str, Result] = field(default_factory=dict)  # The keys are the ids of jobs.
    notes: list[str] = field(default_factory=list)
    contents: dict[str, str] = field(default_factory=dict)
    measured: Measurement | None = None
    interrupted: bool = False
    failure: str = ""  # This says how the machine failed, if it did.
    seconds: float = 0.0


def record_of(plan: Plan, facts: RunFacts) -> RunRecord:
    results, shard = _with_unreached_as_red(_item_results(plan, facts)), plan.request.shard
    problems, notes = ([], []) if facts.interrupted else unlisted_remarks(plan)
    record = RunRecord(
        manifest=plan.manifest.name,
        digest=plan.manifest.digest,
        selection=str(plan.request),
        selected=[(job.row.name, str(job.column)) for job in plan.selected],
        results=results,
        problems=problems,
        notes=[*facts.notes, *notes, *(facts.measured.notes if facts.measured else ())],
        unused=unused_among(plan.tolerances, results),
        shard=(shard.index, shard.count) if shard else None,
        contents=facts.contents,
        interrupted=facts.interrupted,
        seconds=facts.seconds,
        measured=facts.measured.files if facts.measured else None,
        unmeasured=facts.measured.unmeasured if facts.measured else [],
    )
    # What shards tolerated is summed up when they are merged.
    record = record if shard else with_tolerance_notes(record)
    return with_coverage(record, plan.request.least_coverage) if facts.measured else record


def _item_results(plan: Plan, facts: RunFacts) -> list[Result]:
    why = "the run was interrupted" if facts.interrupted else facts.failure
    parts: dict[str, list[Result]] = {}
    for job in plan.jobs:
        result = facts.results.get(job.id)
        parts.setdefault(job.item, []).append(
            result or job.result(Outcome.NOT_RUN, notes=[why or "the run stopped before their turn"])
        )
    return [replace(join_parts(parts[job.item]), tags=list(job.row.tags)) for job in plan.items]


def _with_unreached_as_red(results: list[Result]) -> list[Result]:
    """A script that could not be compared lists its unreached changes, which count once anything has run."""
    if all(each.outcome is Outcome.NOT_RUN for each in results):
        return results
    return [
        replace(each, outcome=Outcome.FAILED)
        if each.outcome is Outcome.NOT_RUN and each.problems and not each.target_absent
        else each
        for each in results
    ]
