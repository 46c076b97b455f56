"""Runs a check row."""

from concurrent.futures import ThreadPoolExecutor

from gdsmoke.checking.answers import Question
from gdsmoke.checking.dependencies import Dependencies
from gdsmoke.checking.questions import chosen_files, first_questions, later_questions
from gdsmoke.checking.references import Disk, Reference, find_references, references_in_settings
from gdsmoke.checking.review import Review
from gdsmoke.checking.session import ask_engine
from gdsmoke.checking.verdict import judge_check
from gdsmoke.manifest.model import Check
from gdsmoke.process.quoting import shell_line
from gdsmoke.results import Outcome, Result
from gdsmoke.running.jobs import Job
from gdsmoke.running.sandbox import Launcher
from gdsmoke.running.starts import check_start
from gdsource.project import Project
from gdsource.resources.collector import collector_paused


@collector_paused()
def run_check(job: Job, kind: Check, launcher: Launcher) -> Result:
    target = launcher.context.targets[job.target]
    if obstacles := target.tool_obstacles():
        return job.result(Outcome.FAILED, problems=obstacles)
    project = Project(target.source)
    files, dependencies = chosen_files(project, kind), Dependencies(project)
    references: dict[str, list[Reference]] = {}

    def read_files() -> list[Question]:
        references.update({path: find_references(project, path) for path in files})
        named = [*references_in_settings(project), *(each for some in references.values() for each in some)]
        return later_questions(project, dependencies, files, named)

    # The files are read here while the engine loads them there.
    with ThreadPoolExecutor(1) as reader:
        answers = ask_engine(
            launcher, job.target, dependencies, first_questions(files), reader.submit(read_files)
        )
    findings, notes = Review(
        project, dependencies, Disk(project, target.run_folder), answers, references, kind
    ).of(files)
    blank = job.result(Outcome.PASSED, command=shell_line(check_start(job.row, target).shown))
    return judge_check(blank, files, findings, notes, launcher.context.baseline)
