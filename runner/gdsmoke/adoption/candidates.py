"""Finds the scripts and scenes of a project that are tests, or that may be."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from gdsmoke.adoption.names import TEST_NAME, is_named_as_test, name_of, own_files
from gdsmoke.adoption.program import Program
from gdsmoke.adoption.proposals import Proposal, propose
from gdsmoke.adoption.wording import SHARED_NAME, TOOL_NAME
from gdsource.outline import read_outline
from gdsource.project import Project
from gdsource.resources.embedded import builtin_scripts

_MAIN_LOOPS = ("SceneTree", "MainLoop")
# The project does not define these, and to look for one would mean reading all of its scripts.
_OUTER_BASE = re.compile(r"SceneTree|MainLoop|Node([23]D)?|Control|RefCounted|GutTest|GdUnitTestSuite")
_FRAMEWORK = re.compile(r"res://addons/(?:gut|gdUnit4)/.*\.gd")
_OUTSIDE_USER_FOLDER = re.compile(r"res://(?!\.godot/)|/(?!tmp/)|[A-Za-z]:[/\\]")


@dataclass(frozen=True)
class Candidate:
    path: str
    program: Program
    proposal: Proposal
    objection: str  # This says why its row is commented out.
    is_test: bool  # A tool or a fixture is listed too, but nobody would miss its row.


def lineage(project: Project, path: str) -> list[str]:
    """Gives the script, and then its base classes."""
    chain = []
    for script in project.lineage(path):
        chain.append(script)
        if _OUTER_BASE.fullmatch(project.header(script).base):
            break
    return chain


def find_candidates(project: Project, paths: Iterable[str]) -> Iterator[Candidate]:
    scripts = [path for path in own_files(project) if path.endswith(".gd")]
    bases = cache(lambda: {base for path in scripts for base in lineage(project, path)[1:]})
    for path in paths:
        if path.endswith(".tscn") and is_named_as_test(path):
            yield _scene(project, path)
        elif path.endswith(".gd") and _is_runnable_script(project, path):
            why = "other scripts extend it" if path in bases() else ""
            if any(map(_FRAMEWORK.fullmatch, project.references(path))):
                why = "it starts a test framework, which gets a row of its own"
            yield _candidate(path, _program(project, path), why)


def unused_node_tests(project: Project, paths: list[str]) -> list[str]:
    """Gives the tests that start with `_ready`, but that no scene holds and no script names."""
    scripts = (path for path in paths if path.endswith(".gd") and TEST_NAME.search(name_of(path)))
    nodes = {path for path in scripts if _program(project, path).body_of("_ready")}
    for user in own_files(project) if nodes else ():
        nodes -= set(project.references(user)) - {user}
    return sorted(nodes.difference(map(project.resolve, project.autoloads.values())))


def _program(project: Project, path: str) -> Program:
    return Program([project.outline(each) for each in lineage(project, path)])


def _is_runnable_script(project: Project, path: str) -> bool:
    if project.header(lineage(project, path)[-1]).base not in _MAIN_LOOPS or project.header(path).is_abstract:
        return False
    if (loop := project.setting("application/run/main_loop_type")) and path == project.resolve(loop):
        return False
    return bool(_program(project, path).statements or not SHARED_NAME.search(name_of(path)))


def _scene(project: Project, path: str) -> Candidate:
    """A scene stands or falls with the one of its scripts that is most like a test."""
    document = project.document(path)
    scripts = [each for each in document.ext_resources.values() if each.type == "Script"]
    programs = [Program([read_outline(each.source)]) for each in builtin_scripts(document)]
    for script in (project.resolve(each.path, path) or project.resolve(each.uid) or "" for each in scripts):
        # A script of the game's own may log errors too, but that makes no test of a scene.
        if script.endswith(".gd") and (
            (program := _program(project, script)).exits or is_named_as_test(script)
        ):
            programs.append(program)
    program = max(programs, key=lambda each: (bool(each.exits), len(each.failing)), default=Program([]))
    if program.exits:
        return _candidate(path, program)
    if not (program.failing or program.passes):
        return _candidate(path, program, "no GDScript in it quits or checks anything")
    waits = program.mentions(r"create_timer|Timer\b|is_action")
    return _candidate(path, program, "it never quits, and waits for a timer or a player" if waits else "")


def _candidate(path: str, program: Program, why_no_test: str = "") -> Candidate:
    proposal = propose(program)
    why_no_test = why_no_test or _why_it_is_a_tool(path, program, proposal)
    return Candidate(path, program, proposal, why_no_test or _why_it_cannot_run(program), not why_no_test)


def _why_it_cannot_run(program: Program) -> str:
    if outside := next(filter(_OUTSIDE_USER_FOLDER.match, program.written_paths), None):
        return f"it writes {outside}"
    if program.mentions(r"frame_post_draw|get_texture\(\)\.get_image") and not program.mentions("headless"):
        return "it needs a drawn frame, and a headless run draws none"
    return ""


def _why_it_is_a_tool(path: str, program: Program, proposal: Proposal) -> str:
    name = name_of(path)
    writes = any(not each.startswith("user://") for each in program.written_paths)
    acts = writes or program.uses("OS.execute", "OS.create_process", "OS.shell_open")
    has_tools_name = bool(TOOL_NAME.search(name))
    if TEST_NAME.search(name) and not (acts and TOOL_NAME.match(name)):
        return ""
    if acts and (has_tools_name or not is_named_as_test(path)):
        return "it looks like a tool, and may write files"
    if has_tools_name and not (program.passes and is_named_as_test(path)):
        return "it looks like a tool"
    checks = proposal.success or program.uses("assert") or any("PASS" in each.text for each in program.passes)
    return "" if checks or is_named_as_test(path) else "it does not seem to check anything"
