"""This is the job that makes calls from a script's signatures."""

from dataclasses import replace
from random import Random

from gdsmoke.crosscheck.trials import save_call_file
from gdsmoke.diffing.approach import Approach
from gdsmoke.diffing.changes import find_changes
from gdsmoke.diffing.classes import Classes
from gdsmoke.diffing.examiner import Examiner
from gdsmoke.diffing.experience import Experience
from gdsmoke.diffing.focus import find_focus
from gdsmoke.diffing.generator import CaseWriter
from gdsmoke.diffing.guide import Guide
from gdsmoke.diffing.makers import Catalog
from gdsmoke.diffing.reach import ChangedScript
from gdsmoke.diffing.search import Search, SearchRecord
from gdsmoke.diffing.sides import NotStartedError, Side
from gdsmoke.diffing.verdict import Subject, judge_search
from gdsmoke.errors import UsageError, suggestion
from gdsmoke.manifest.model import Signatures
from gdsmoke.results import Outcome, Problem, Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher
from gdsource.project import Project


def run_signatures(job: Job, kind: Signatures, launcher: Launcher) -> Result:
    targets = [launcher.context.targets[name] for name in job.column.targets]
    if obstacles := [problem for target in targets for problem in target.obstacles(kind.path)]:
        return job.result(Outcome.FAILED, problems=obstacles)
    catalog = Catalog([Classes(Project(target.source)) for target in targets])
    invariant = None if job.source else _checked_invariant(kind, catalog)
    old, new = catalog.sides[0].project, catalog.sides[-1].project
    scripts = [path for path in new.files if path.endswith(".gd") and path in old.files]
    paths = [kind.path, *(path for path in scripts if old.text(path) != new.text(path))]
    sides = [Side(launcher, name, paths, allow_unsafe=kind.allow_unsafe) for name in job.column.targets]
    changed = {
        path: ChangedScript(
            path, find_changes(old.text(path), new.text(path)), [side.points.get(path, []) for side in sides]
        )
        for path in paths
    }
    own, experience = changed[kind.path], Experience()
    random = Random(f"{kind.seed or job.seed}:{job.chunk.index if job.chunk else 0}")
    focus = find_focus(catalog, kind.path, own.changes.members, random)
    generator = CaseWriter(catalog, focus, experience, random, invariant)
    # The logs of two processes at once would mix in one file.
    at_once = job.cores >= len(sides) > 1 and not launcher.log.file
    examiner = Examiner(sides, job.row.expect.tolerance, invariant, at_once)
    approach = Approach(own, [side.project.outline(kind.path).script for side in catalog.sides])
    search = Search(
        examiner,
        generator,
        experience,
        focus.values,
        own.all_probes,
        Guide(approach, own.all_probes, experience),
    )
    try:
        record = search.run(job.chunk.calls if job.chunk else kind.calls)
    except NotStartedError as error:
        if error.target == job.source:
            return job.result(Outcome.NOT_RUN, notes=[str(error)])
        return job.result(Outcome.FAILED, problems=[Problem(str(error))])
    subject = Subject(changed, sides[-1].guards.statements, _nodes(catalog, record))
    result = judge_search(job, kind, subject, record)
    return _with_saved_case(replace(result, command=sides[-1].command), launcher)


def _checked_invariant(kind: Signatures, catalog: Catalog) -> str | None:
    methods = catalog.of(kind.path).methods
    fitting = [name for name, each in methods.items() if all(one.is_optional for one in each.parameters)]
    if kind.invariant and kind.invariant not in fitting:
        advice = suggestion(kind.invariant, fitting)
        raise UsageError(f'{kind.path} has no public method "{kind.invariant}" without parameters{advice}')
    return kind.invariant


def _nodes(catalog: Catalog, record: SearchRecord) -> set[str]:
    cases = [*record.proof.earlier, record.proof.occurrence.steps] if record.proof else []
    return {step.subject for steps in cases for step in steps if catalog.of(step.subject).is_node}


def _with_saved_case(result: Result, launcher: Launcher) -> Result:
    if not result.difference:
        return result
    saved_as, notes = save_call_file(result.difference.shrunk, launcher)
    return replace(
        result, difference=replace(result.difference, saved_as=saved_as), notes=result.notes + notes
    )
