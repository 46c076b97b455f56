"""Layer 2: a schema's dataclasses from a file or from plain data, with every problem collected."""

from typing import TypeVar

from gdrules.tres.binder import Binder
from gdrules.tres.bound import Bound
from gdrules.tres.findings import Place
from gdrules.tres.project import Files
from gdsource.resources.collector import collector_paused
from gdsource.resources.problems import TresError
from gdsource.resources.syntax import StrPath

T = TypeVar("T")


@collector_paused()
def read(path: StrPath, schema: type[T], *, project: StrPath | None = None) -> Bound[T]:
    """Bind a file to a schema. Whatever is wrong with the file is in the result's `problems`."""
    try:
        files = Files(project)
        document = files.open(path)
    except TresError as error:
        return Bound(None, error.problems, error.file)
    binder = Binder(schema, files)
    value = binder.root(document.resource, Place(document, document.resource.offset))
    findings = binder.findings
    for reached in files.documents:
        findings.add_unclaimed(reached)
    findings.problems.sort(key=lambda problem: (problem.file != document.file, problem.file, problem.line))
    return Bound(value, tuple(findings.problems), document.file, frozenset(findings.unsound), files)


@collector_paused()
def load(path: StrPath, schema: type[T], *, project: StrPath | None = None) -> T:
    """The value of a faultless file. Any other raises TresError with all of its problems."""
    bound = read(path, schema, project=project)
    if bound.value is None or bound.problems:
        raise TresError(*bound.problems)
    return bound.value


def bind_plain(data: object, schema: type[T]) -> Bound[T]:
    """Bind by the rules of `read`, with dicts for resources, ints for enums and lists for vectors."""
    binder = Binder(schema, None)
    value = binder.root(data, Place(None, 0))
    return Bound(value, tuple(binder.findings.problems), "", frozenset(binder.findings.unsound))
