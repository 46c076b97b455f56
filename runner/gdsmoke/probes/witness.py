"""Prepares a private copy in which a process writes down its exit codes and its mutes.

The main loop overrides `quit`, which catches every call that is made by name. A call that the compiler
binds passes an override by, so those calls are rewritten. A mute is a state, which is checked before every
statement.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from gdsmoke import __version__
from gdsmoke.godot.copies import Copy, Rewrite, private_copy
from gdsmoke.probes.classes import GlobalClass, add_classes
from gdsmoke.probes.mentions import Mention, find_mentions
from gdsmoke.probes.scripts import SCRIPT_HOLDERS, Insertion, ParsedScript, edit_scripts
from gdsmoke.probes.suspects import has_clue
from gdsource.files import ROOT, absolute_path
from gdsource.project import Project

# Raise the number whenever the probes change, so that the files of existing copies are rewritten.
_VERSION = f"{__version__} 3"
_RUNTIME = Path(__file__).with_name("witness.gd")
_LOOP = "GdsmokeWitnessLoop"
_LAST_CHECK = "\nvar gdsmoke_last_check: RefCounted = GdsmokeWitness.LastCheck.new()\n"
# It is one line, because a script must be indented in one way throughout.
_OVERRIDE = """@warning_ignore("native_method_override", "shadowed_variable", "shadowed_variable_base_class")
func quit(code: int = 0) -> void: GdsmokeWitness.quit_by_name(self, code)
"""
# A rewritten call passes its values without their types. An annotation would end a block of one line.
_UNTYPED = ("method_access", "property_access", "call_argument", "cast", "void_return")


@contextmanager
def witness_copy(project: Path, cache: Path, entry: str, *, mutes: bool) -> Iterator[Copy]:
    """Lends the project as it is now, with probes. Those for mutes slow all code down, so are optional."""
    rewrite = Rewrite(
        version=lambda name: _VERSION if name.endswith(SCRIPT_HOLDERS) else None,
        apply=partial(_rewrite, mutes=mutes),
    )
    with private_copy(project, cache, "witness-mutes" if mutes else "witness", rewrite) as copy:
        _prepare_main_loop(copy, absolute_path(entry))
        yield copy


def _rewrite(name: str, content: bytes, *, mutes: bool) -> bytes:
    if not mutes and not has_clue(name, content):
        return content
    return edit_scripts(name, content, partial(_probes, ROOT + name, mutes=mutes))


def _probes(file: str, script: ParsedScript, *, mutes: bool) -> Iterator[Insertion]:
    if mutes:
        for step in script.root.walk():
            if step.is_step:
                yield Insertion(step.outer_start, "GdsmokeWitness.check_log(); ")
    mentions = list(find_mentions(file, script))
    for mention in mentions:
        if mention.statement.is_step and (mention.mutes or mention.may_ask_for_failure):
            yield Insertion(mention.statement.outer_start, _note_of(mention))
    for mention in mentions:
        # The engine's `quit` has no result, so other statements can only call it by name.
        if mention.may_ask_for_failure and mention.statement.kind in ("expression", "return"):
            yield from _around_call(mention)


def _note_of(mention: Mention) -> str:
    place, text = (json.dumps(each) for each in (mention.place, mention.statement.text.splitlines()[0]))
    if mention.mutes:
        return f"GdsmokeWitness.before_switch({place}, {text}); "
    return f"GdsmokeWitness.before_{'call' if mention.call else 'naming'}({place}); "


def _around_call(mention: Mention) -> list[Insertion]:
    if (call := mention.call) is None:
        return []
    if call.receiver and call.callee != "super.quit":
        return [Insertion(call.start, "GdsmokeWitness.on("), Insertion(call.receiver[-1].end, ")")]
    if any(each.is_static for each in mention.statement.enclosing):
        return []
    code = call.arguments[0]
    return [Insertion(code[0].start, "GdsmokeWitness.argument(self, "), Insertion(code[-1].end, ")")]


def _prepare_main_loop(copy: Copy, entry: str) -> None:
    project = Project(copy.root)
    classes = [GlobalClass("GdsmokeWitness", "RefCounted", _RUNTIME.read_bytes())]
    settings = "\n[debug]\n" + "".join(f"gdscript/warnings/unsafe_{name}=0\n" for name in _UNTYPED)
    if entry.endswith(".gd"):
        _append(copy, entry.removeprefix(ROOT), _main_loop_members(project, entry))
    else:
        base = project.setting("application/run/main_loop_type") or "SceneTree"
        members = _main_loop_members(project, None if base == "SceneTree" else project.resolve(base))
        classes.append(GlobalClass(_LOOP, base, f"class_name {_LOOP} extends {base}{members}".encode()))
        settings += f'[application]\nrun/main_loop_type="{_LOOP}"\n'
    add_classes(copy, *classes)
    _append(copy, "override.cfg" if (copy.root / "override.cfg").is_file() else "project.godot", settings)


def _main_loop_members(project: Project, script: str | None) -> str:
    """A main loop that already overrides `quit` keeps its own, whose call of `super.quit` is rewritten."""
    for path in project.lineage(script) if script else ():
        if any(function.name == "quit" for function in project.outline(path).functions):
            return _LAST_CHECK
        if project.header(path).base == "SceneTree":
            break
    return _LAST_CHECK + _OVERRIDE


def _append(copy: Copy, name: str, text: str) -> None:
    copy.write(name, (copy.root / name).read_bytes() + text.encode())
