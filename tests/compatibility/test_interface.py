"""Every public name, parameter, flag and key of a release still exists.

The markers and exit codes are tested by running them, in test_stored_files.py.
"""

import ast
from pathlib import Path

import pytest

from tests.compatibility.interface import KINDS

RELEASED = Path(__file__).with_name("release_0_1").joinpath("interface.txt").read_text("utf-8").splitlines()


def parameters(signature):
    """Gives the names that can be passed by position, and each parameter's default, or None without one."""
    found = ast.parse(f"def f{signature}: pass").body[0].args
    positional = [each.arg for each in found.posonlyargs + found.args]
    defaults = [None] * (len(positional) - len(found.defaults)) + found.defaults + found.kw_defaults
    names = positional + [each.arg for each in found.kwonlyargs]
    by_name = {name: default and ast.unparse(default) for name, default in zip(names, defaults, strict=True)}
    return positional, by_name | {
        star: "..." for star, rest in (("*", found.vararg), ("**", found.kwarg)) if rest
    }


def accepts_the_same_calls(old, new):
    (old_order, old_defaults), (new_order, new_defaults) = parameters(old), parameters(new)
    return (
        new_order[: len(old_order)] == old_order
        and all(
            name in new_defaults and default in (None, new_defaults[name])
            for name, default in old_defaults.items()
        )
        and all(default or name in old_defaults for name, default in new_defaults.items())
    )


def split(line):
    name, bracket, rest = line.partition("(")
    return name, bracket + rest


@pytest.mark.parametrize("kind", KINDS)
def test_everything_released_is_still_there(kind):
    released = dict(
        split(line.removeprefix(f"{kind}: ")) for line in RELEASED if line.startswith(f"{kind}: ")
    )
    current = dict(map(split, KINDS[kind]()))
    assert released
    assert [name for name in released if name not in current] == []
    changed = {
        name: f"{old} became {current[name] or 'no function'}"
        for name, old in released.items()
        if old and not (current[name] and accepts_the_same_calls(old, current[name]))
    }
    assert changed == {}


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        ("(a, b=1, *, c=2)", True),
        ("(a=0, b=1, d=3, c=2, *, e=4)", True),
        ("(x, b=1, *, c=2)", False),
        ("(a, d=3, b=1, *, c=2)", False),
        ("(a, b, *, c=2)", False),
        ("(a, b=5, *, c=2)", False),
        ("(a, *, b=1, c=2)", False),
        ("(a, b=1)", False),
        ("(a, b=1, *, c=2, d)", False),
    ],
)
def test_a_signature_may_only_grow(new, accepted):
    assert accepts_the_same_calls("(a, b=1, *, c=2)", new) == accepted
