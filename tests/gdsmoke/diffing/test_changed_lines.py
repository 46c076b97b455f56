"""Which lines must run before a change counts as reached, and which methods are only listed."""

import pytest

from gdsmoke.diffing.changes import NEW, OLD, find_changes
from gdsmoke.diffing.reach import ChangedScript
from gdsmoke.probes.points import add_probes

BRANCHES = "func a(x):\n\tif x:\n\t\tb()\n\telif x > 1:\n\t\tc()\n"
USERS = "func a(x):\n\tif x:\n\t\tb()\n\telif x > {0}:\n\t\tc({0})\n"


def method(head, body="pass"):
    return f"func {head}:\n\t{body}\n"


def changed(old, new):
    points = [add_probes("a.gd", each.encode(), 0).points for each in (old, new)]
    return ChangedScript("res://a.gd", find_changes(old, new), points)


def probes(script, side, *places):
    """A place is a line, or a line and the outcome of its condition."""
    return {
        (side, each.probe)
        for each in script.points[side]
        if ((each.line, each.outcome) if each.outcome else each.line) in places
    }


EDITS = {
    "elif": (BRANCHES, "> 1", "> 2", [(4, {4})]),
    "default_value": (method("a(x = 1)"), "1", "2", [(1, {2})]),
    "else": ("func a(x):\n\tif x:\n\t\tb()\n\telif x:\n\t\tc()\n", "elif x", "else", [(4, {5})]),
    "arm": ("func a(x):\n\tmatch x:\n\t\t1:\n\t\t\tb()\n", "1", "2", [(3, {4})]),
    "setter": ("var a:\n\tset(x):\n\t\tb()\n", "(x)", "(y)", [(2, {3})]),
    "base": ("extends Node\n", "Node", "Node2D", [(1, set())]),
    "public_variable": ("var v = 1\n" + USERS.format("v"), "= 1", "= 2", [(1, set())]),
    "private_variable": ("var _v = 1\n" + USERS.format("_v"), "= 1", "= 2", [(1, {5, 6})]),
    "enum": ("enum E { A }\n" + USERS.format("E.A"), "{ A", "{ B, A", [(1, {5, 6})]),
    "unnamed_enum": ("enum { A }\n" + USERS.format("A"), "{ A", "{ B, A", [(1, {5, 6})]),
    "inner_class": ("class A:\n\tfunc a():\n\t\tb(1)\n", "1", "2", [(3, {3})]),
    "order_of_variables": (
        "var a\nvar b\nvar c\n",
        "var a\nvar b\nvar c",
        "var b\nvar c\nvar a",
        [(3, set())],
    ),
    "variable_that_was_moved_and_edited": (
        "var a\nvar b\nvar c\n",
        "var a\nvar b\nvar c",
        "var b\nvar c\nvar a = func():\n\tb()",
        [(3, set()), (4, {4})],
    ),
    "added_variable": ("var a\n", "var a", "var b\nvar a", []),
    "signal": ("signal a\n", "a\n", "a(x)\n", []),
}


@pytest.mark.parametrize(("source", "old", "new", "expected"), EDITS.values(), ids=EDITS)
def test_lines_that_an_edit_needs(source, old, new, expected):
    statements = find_changes(source, source.replace(old, new)).statements
    assert [(each.line, each.lines_to_reach) for each in statements] == expected


@pytest.mark.parametrize(
    ("old", "new", "word"),
    [
        ("", method("a()"), "added"),
        (method("a()"), "", "removed"),
        (method("a()"), method("a(x)"), "given another signature"),
        (method("a() -> int"), method("a() -> float"), "given another signature"),
        (method("_init()"), method("_init(x)"), "given another signature"),
        (method("a(x)"), method("a(y)", "b()"), None),
        ("", "var a\n", None),
        ("var a\n", method("a(x)"), None),
        # The engine or another method calls these, so their lines must be reached.
        ("", method("_ready()"), None),
        (method("_ready()"), "", None),
        (method("_unhandled_input(event)"), "", None),
        (method("_a()"), method("_a(x)"), None),
    ],
)
def test_methods_that_are_listed(old, new, word):
    assert list(find_changes(old, new).listed.values()) == ([word] if word else [])


TWO_LINES = method("a()", "b(1)\n\tc(1)")
PRIVATE = "const _A = {}\n" + USERS.format("_A")
REACHES = {
    "nothing_ran": (TWO_LINES, TWO_LINES.replace("1", "2"), NEW, [], [2, 3]),
    "one_of_two_ran": (TWO_LINES, TWO_LINES.replace("1", "2"), NEW, [2], [3]),
    "it_ran_on_the_old_side_alone": (TWO_LINES, TWO_LINES.replace("1", "2"), OLD, [2, 3], [2, 3]),
    "deleted_line_ran": (TWO_LINES, method("a()", "b(1)"), OLD, [3], []),
    "deleted_line_did_not_run": (TWO_LINES, method("a()", "b(1)"), OLD, [2], [3]),
    "added_method": ("", TWO_LINES, NEW, [], []),
    "added_method_that_other_code_runs": ("", TWO_LINES, NEW, [2], [3]),
    "one_user_of_a_constant_ran": (PRIVATE.format(1), PRIVATE.format(2), NEW, [5], []),
    "no_user_of_a_constant_ran": (PRIVATE.format(1), PRIVATE.format(2), NEW, [3, 4], [1]),
}


@pytest.mark.parametrize(("old", "new", "side", "ran", "expected"), REACHES.values(), ids=REACHES)
def test_unreached_lines(old, new, side, ran, expected):
    script = changed(old, new)
    assert [each.line for each in script.unreached(probes(script, side, *ran), is_made=True)] == expected


def test_public_variable_is_reached_once_the_script_is_made():
    script = changed("var a = 1\n", "var a = 2\n")
    assert [len(script.unreached(set(), is_made=each)) for each in (False, True)] == [1, 0]


def test_line_of_which_only_the_condition_ran_is_unreached():
    script = changed(method("a()", "if b(): c(1)"), method("a()", "if b(): c(2)"))
    assert len(script.unreached({min(probes(script, NEW, 2))}, is_made=True)) == 1


def test_line_without_a_probe_is_never_reached():
    script = ChangedScript("res://a.gd", find_changes(method("a()"), method("a()", "b()")), [[], []])
    assert len(script.unreached({(NEW, 0)}, is_made=True)) == 1


def test_changed_condition_is_one_sided_until_it_came_out_both_ways():
    script = changed(BRANCHES, BRANCHES.replace("> 1", "> 2"))
    ways = [(), (4, (4, "true")), (4, (4, "true"), (4, "false"))]
    assert [[*dict(script.one_sided(probes(script, NEW, *each))).values()] for each in ways] == [
        [],
        [["false"]],
        [],
    ]
    assert script.all_probes == probes(script, NEW, *ways[-1])


def test_endless_loop_need_not_come_out_false():
    script = changed(method("a()"), method("a()", "while true:\n\t\treturn"))
    assert not [*script.one_sided(probes(script, NEW, 2, 3))]


def test_added_method_must_be_reached_once_any_of_it_has_run():
    script = changed("", method("a()", "if b(): c()"))
    assert script.unreached({min(probes(script, NEW, 2))}, is_made=True)
