"""Which files are checked, and what the engine must be asked about them."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath

from gdsmoke.checking.answers import Answers, Question
from gdsmoke.checking.dependencies import DOCUMENT_SUFFIXES, Dependencies
from gdsmoke.checking.references import Reference
from gdsmoke.checking.scenes import Identity, Scenes
from gdsmoke.manifest.files import excludes
from gdsmoke.manifest.model import Check
from gdsource.files import ROOT
from gdsource.project import Project
from gdsource.resources.embedded import builtin_scripts, builtin_shaders
from gdsource.resources.values import type_name

_BINARY_SUFFIXES = (".scn", ".res", ".material", ".mesh", ".theme", ".anim")
_CHECKED_SUFFIXES = (".gd", ".gdshader", *DOCUMENT_SUFFIXES, *_BINARY_SUFFIXES)


def is_chosen(path: str, kind: Check) -> bool:
    relative = PurePosixPath(path.removeprefix(ROOT))
    is_addon = path.startswith(f"{ROOT}addons/")
    return (kind.addons or not is_addon) and not any(excludes(pattern, relative) for pattern in kind.exclude)


def chosen_files(project: Project, kind: Check) -> list[str]:
    # A file with an `.import` beside it is another program's, whatever its name ends in.
    own = [
        path
        for path in project.files
        if path.endswith(_CHECKED_SUFFIXES) and f"{path}.import" not in project.files
    ]
    return [path for path in own if is_chosen(path, kind)]


def first_questions(files: list[str]) -> list[Question]:
    """Scripts come first, since most cycles of a script and a scene can be entered from there."""
    ordered = sorted(files, key=lambda path: not path.endswith(".gd"))
    return [Question("load", path) for path in ordered if not path.endswith(".gdshader")]


def later_questions(
    project: Project, dependencies: Dependencies, files: list[str], references: list[Reference]
) -> list[Question]:
    """These need every scene and resource to be read first."""
    scenes = Scenes(project, dependencies, Answers())
    documents = [path for path in files if path.endswith(DOCUMENT_SUFFIXES)]
    questions = [Question("engine", "")]
    # The files do not tell the uid of a compressed resource, or of one that the import makes.
    questions += [
        Question("uid", each.uid) for each in references if each.uid and not project.uids.paths_of(each.uid)
    ]
    for name in project.autoloads.values():
        if path := project.resolve(name):
            questions.append(Question("load", path))
    for path in documents:
        questions += _about_code_in(project, path)
        questions += _about_files_in(project, dependencies, path)
    questions += [Question("references", path) for path in files if path.endswith(_BINARY_SUFFIXES)]
    questions += _about_objects(project, dependencies, scenes, documents)
    # A shader's question replaces it in the engine's cache, so these come last.
    for path in files:
        if path.endswith(".gdshader"):
            questions.append(Question("shader", path, (project.text(path),)))
        elif path.endswith(DOCUMENT_SUFFIXES):
            shaders = builtin_shaders(project.document(path))
            questions += [
                Question("shader", f"{path}::{each.section.id}", (each.source,)) for each in shaders
            ]
    return list(dict.fromkeys(questions))


def _about_code_in(project: Project, path: str) -> Iterator[Question]:
    for script in builtin_scripts(project.document(path)):
        if script.section.id:
            yield Question("builtin", f"{path}::{script.section.id}", (script.source,))


def _about_files_in(project: Project, dependencies: Dependencies, path: str) -> Iterator[Question]:
    """Asks whether each file that it uses loads, and for the nodes of those scenes that are no text."""
    for reference in project.document(path).ext_resources.values():
        target = dependencies.target(reference, path)
        if target in project.files:
            yield Question("load", target)
            if reference.type == "PackedScene" and not target.endswith(".tscn"):
                yield Question("nodes", target)


def _about_objects(
    project: Project, dependencies: Dependencies, scenes: Scenes, documents: list[str]
) -> Iterator[Question]:
    scripts: list[str] = []
    written: dict[str, dict[str, object]] = defaultdict(dict)
    methods: dict[str, list[str]] = defaultdict(list)
    for path in documents:
        document = project.document(path)
        for section in document.sections:
            if isinstance(found := scenes.identity(section, path), Identity):
                scripts.append(found.script)
                written[found.type] |= section.properties
        for connection in document.connections:
            for node in (connection.source, connection.target):
                if isinstance(found := scenes.find(path, node), Identity):
                    scripts.append(found.script)
                    methods[found.type].append(connection.method)
        scripts += [dependencies.target(each, path) for each in document.ext_resources.values()]
    for script in dict.fromkeys(scripts):
        if script.endswith(".gd") and script in project.files:
            yield Question("script", script)
    for name in dict.fromkeys([*written, *methods]):
        examples = {key: (type_name(value), _example(value)) for key, value in written[name].items()}
        yield Question("class", name, (examples, sorted(set(methods[name]))))


def _example(value: object) -> object:
    """Gives a text or a list as far as JSON can hold it."""
    if isinstance(value, list):
        return [item if isinstance(item, str | int) else None for item in value]
    return value if isinstance(value, str) else None
