"""Which scripts and scenes of a project are tests."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gdsmoke.adoption.outline import base_of, outline_of
from gdsmoke.adoption.program import Program
from gdsmoke.adoption.proposals import Proposal, propose
from gdsmoke.adoption.wording import SHARED_NAME, TEST_NAME, TOOL_NAME, folder_of, name_of
from gdsmoke.godot.sources import Sources

_MAIN_LOOPS = ("SceneTree", "MainLoop")
_SCENE_SCRIPT = re.compile(r'^\[ext_resource(?=.*\btype="Script").*\bpath="((?:\\.|[^"])+)"', re.MULTILINE)
_BUILT_IN_SCRIPT = re.compile(r'^script/source = "((?:\\[\s\S]|[^"\\])*)"', re.MULTILINE)
_OUTSIDE_USER_FOLDER = re.compile(r"res://(?!\.godot/)|/(?!tmp/)|[A-Za-z]:[/\\]")


@dataclass(frozen=True)
class Candidate:
    path: str
    proposal: Proposal
    doubt: str = ""  # Why its row is commented out.


def find_candidates(sources: Sources) -> list[Candidate]:
    lineages = lineages_of(sources)
    scripts = {
        path: chain for path, chain in lineages.items() if base_of(sources.text(chain[-1])) in _MAIN_LOOPS
    }
    scenes = list(filter(_is_named_as_test, _own_files(sources, ".tscn")))
    return sorted([*_scripts(sources, scripts), *_scenes(sources, scenes)], key=lambda each: each.path)


def lineages_of(sources: Sources) -> dict[str, list[str]]:
    return {path: _lineage(sources, path) for path in _own_files(sources, ".gd")}


def _own_files(sources: Sources, suffix: str) -> list[str]:
    return [path for path in sources.paths if path.endswith(suffix) and not path.startswith("res://addons/")]


def _lineage(sources: Sources, path: str) -> list[str]:
    """The script, then its base classes."""
    chain = [path]
    while (base := sources.resolve(base_of(sources.text(chain[-1])), chain[-1])) and base not in chain:
        chain.append(base)
    return chain


def _scripts(sources: Sources, lineages: dict[str, list[str]]) -> Iterator[Candidate]:
    extended = {base for chain in lineages.values() for base in chain[1:]}
    games_own_loop = sources.resolve(sources.settings.get("application/run/main_loop_type", ""))
    for path, chain in lineages.items():
        program = Program([sources.text(each) for each in chain])
        if path == games_own_loop or _is_shared(path, sources.text(path), program, path in extended):
            continue
        proposal = propose(program)
        doubt = "other scripts extend it" if path in extended else _doubt(path, program, proposal)
        yield Candidate(path, proposal, doubt)


def _is_shared(path: str, source: str, program: Program, is_extended: bool) -> bool:
    if re.search(r"^@abstract\b", source, re.MULTILINE):
        return True
    if not is_extended:
        return bool(SHARED_NAME.search(name_of(path))) and not program.starts_by_itself
    has_stub = any(
        [each.text for each in function.head.body] == ["pass"] for function in outline_of(source).functions
    )
    return has_stub or not program.starts_by_itself or bool(SHARED_NAME.search(name_of(path)))


def _scenes(sources: Sources, paths: list[str]) -> Iterator[Candidate]:
    """A scene counts if one of its scripts quits by itself. The others are fixtures and playgrounds."""
    for path in paths:
        for program in _programs_in_scene(sources, path):
            if program.exits:
                proposal = propose(program)
                yield Candidate(path, proposal, _doubt(path, program, proposal))
                break


def _programs_in_scene(sources: Sources, scene: str) -> Iterator[Program]:
    text = sources.text(scene)
    for name in _SCENE_SCRIPT.findall(text):
        if path := sources.resolve(_unescaped(name), scene):
            yield Program([sources.text(each) for each in _lineage(sources, path)])
    for source in _BUILT_IN_SCRIPT.findall(text):
        yield Program([re.sub(r"(?m)^\s*#.*", "", _unescaped(source))])


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)


def _is_named_as_test(path: str) -> bool:
    return bool(TEST_NAME.search(name_of(path)) or TEST_NAME.search(folder_of(path)))


def _doubt(path: str, program: Program, proposal: Proposal) -> str:
    if outside := next(filter(_OUTSIDE_USER_FOLDER.match, program.written_paths), None):
        return f"it writes {outside}"
    if program.mentions(r"frame_post_draw|get_texture\(\)\.get_image") and not program.mentions(
        "(?i)headless"
    ):
        return "it needs a drawn frame, and a headless run draws none"
    name = name_of(path)
    writes = any(not each.startswith("user://") for each in program.written_paths)
    acts = writes or program.uses("OS.execute", "OS.create_process", "OS.shell_open")
    is_tool = bool(TOOL_NAME.search(name))
    if TEST_NAME.search(name) and not (acts and TOOL_NAME.match(name)):
        return ""
    if acts and (is_tool or not _is_named_as_test(path)):
        return "it looks like a tool, and may write files"
    if is_tool and not (proposal.prints_passes and _is_named_as_test(path)):
        return "it looks like a tool"
    checks = proposal.prints_passes or proposal.success or program.uses("assert") or program.mentions("FAIL")
    return "" if checks or _is_named_as_test(path) else "it does not seem to check anything"
