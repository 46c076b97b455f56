"""Lists the public interface of the gdsmoke and gdrules that Python finds, one name on each line.

To record a release, run this file with that release installed, and keep the output as its `interface.txt`.
"""

import ast
import contextlib
import dataclasses
import inspect
import io
import re
from enum import Enum
from importlib import import_module
from types import SimpleNamespace

SYSTEMS = ("status", "inn", "duel", "supports")
PACKAGES = (*SYSTEMS, "config", "config.tables", "rng", "tres", "fatal")
# These take the state of a run, which only `main` can make.
INTERNAL = {
    "gdsmoke.script.Case": "__init__",
    "gdsmoke.script.Suite": "run",
    "gdsmoke.script.Generator": "run",
}


def exported():
    """Yields each public name with its object, as the docstrings of the two packages define them."""
    for module in map(import_module, ["gdsmoke.script", *(f"gdrules.{name}" for name in PACKAGES)]):
        yield from ((f"{module.__name__}.{name}", getattr(module, name)) for name in module.__all__)
    table_class = import_module("gdrules.config").Table
    for system in SYSTEMS:
        rows, tables = (import_module(f"gdrules.{system}.{part}") for part in ("rows", "tables"))
        for name, value in vars(rows).items():
            if inspect.isclass(value) and value.__module__ == rows.__name__:
                yield f"{rows.__name__}.{name}", value
        for name, value in vars(tables).items():
            if isinstance(value, table_class) or name == "TABLES":
                yield f"{tables.__name__}.{name}", value


def python_names():
    for name, value in exported():
        if not inspect.isclass(value):
            yield name + _signature(value) if inspect.isfunction(inspect.unwrap(value)) else name
        elif issubclass(value, Enum):
            yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
        else:
            yield name if INTERNAL.get(name) == "__init__" else name + _signature(value)
            yield from _members(name, value)


def call_names():
    """Yields the methods that call files can name on the sample's objects."""
    for name in (*SYSTEMS, "config", "rng"):
        create = import_module(f"gdrules.smoke.{name}").create
        yield from _members(name, inspect.get_annotations(create, eval_str=True)["return"], calls_only=True)


def suites():
    return iter(import_module("gdrules.smoke.suites").Suites())


def flags():
    for program in ("gdsmoke", "gdrules"):
        main = import_module(f"{program}.cli").main
        for command in ["", *re.findall(r"(?m)^    ([a-z]+) ", _help(main))]:
            prefix = f"{program} {command}".strip()
            yield prefix
            for flag, value in re.findall(r"(?m)^  (-[-\w]+)( [A-Z{])?", _help(main, *command.split())):
                yield f"{prefix} {flag}{' VALUE' if value else ''}"


def pytest_options():
    found = []
    group = SimpleNamespace(
        addoption=lambda flag, **keys: found.append(
            flag + ("" if keys.get("action") == "store_true" else " VALUE")
        )
    )
    parser = SimpleNamespace(addini=lambda name, *_, **__: found.append(name), getgroup=lambda *_: group)
    import_module("gdsmoke.plugin").pytest_addoption(parser)
    return found


def manifest_keys():
    schema = import_module("gdsmoke.manifest.schema")
    for place, table in {
        "top": schema.ManifestKeys,
        "target": schema.TargetKeys,
        "row": schema.RowKeys,
    }.items():
        yield from (f"{place} {field.alias or name}" for name, field in table.model_fields.items())


KINDS = {
    "python": python_names,
    "call": call_names,
    "suite": suites,
    "command": flags,
    "pytest": pytest_options,
    "key": manifest_keys,
}


def _members(name, owner, calls_only=False):
    ours = [base for base in owner.__mro__ if base.__module__.startswith("gd")]
    members = {member for base in ours for member in vars(base)}
    if dataclasses.is_dataclass(owner):
        members |= {field.name for field in dataclasses.fields(owner)}
    for base in ours:
        assigned = inspect.isfunction(base.__init__) and not dataclasses.is_dataclass(base)
        members |= set(
            re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(base.__init__) if assigned else "")
        )
    for member in sorted(members - {INTERNAL.get(name)}):
        value = getattr(owner, member, None)
        if member.startswith("_"):
            continue
        if inspect.isfunction(value) or inspect.ismethod(value):
            yield f"{name}.{member}{_signature(value)}"
        elif not calls_only:
            yield f"{name}.{member}"


def _signature(function):
    """Gives the parameters without their types. A default that is no literal is shown as `...`."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ""
    plain = [
        each.replace(annotation=each.empty, default=_literal(each.default))
        for each in parameters
        if each.name != "self" and not each.name.startswith("_")
    ]
    return str(inspect.Signature(plain)).replace("=Ellipsis", "=...")


def _literal(default):
    if default is inspect.Parameter.empty:
        return default
    try:
        return ast.literal_eval(repr(default))
    except (ValueError, SyntaxError):
        return ...


def _help(main, *command):
    with contextlib.redirect_stdout(io.StringIO()) as text, contextlib.suppress(SystemExit):
        main([*command, "--help"])
    return text.getvalue()


if __name__ == "__main__":
    for kind, lines in KINDS.items():
        for line in lines():
            print(f"{kind}: {line}")
