"""What is read from the sources: the changed statements, and the code that must be guarded."""

import pytest

from gdsmoke.diffing.changes import NEW, OLD, find_changes
from gdsmoke.diffing.safety import Guards

A, B = "func a():\n\tvar x = 1\n\tprint(x)\n", "func b():\n\treturn _LIMIT\n"


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (A + B, B + "# Moved.\n" + A, []),
        (A, A.replace("1", "2"), [(NEW, 2, {2})]),
        (A, A.replace("\tprint(x)\n", ""), [(OLD, 3, {3})]),
        ("const _LIMIT = 1\n" + B, "const _LIMIT = 2\n" + B, [(NEW, 1, {3})]),
        ("func a():\n\tif 1:\n\t\tb()\n\tc()\n", "func a():\n\tif 1:\n\t\tb()\n\t\tc()\n", [(NEW, 4, {4})]),
    ],
)
def test_changed_statements_and_the_lines_that_must_run(old, new, expected):
    assert [
        (each.side, each.line, each.lines_to_reach) for each in find_changes(old, new).statements
    ] == expected


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("class Inner extends Node:\n\tpass\n", "class Inner extends Node2D:\n\tpass\n"),
        ("enum { A, B }\nenum { C }\n", "enum { B, A }\nenum { C }\n"),
        ("var a := 1\n", "@export var a := 1\n"),
        ("@export_range(0, 1) var a := 1\n", "@export_range(0, 2) var a := 1\n"),
        ("class_name A\n", "@abstract class_name A\n"),
        (A, "@static_unload\n" + A),
        ("var a := 1\nvar b := a + 1\n", "var b := a + 1\nvar a := 1\n"),
    ],
)
def test_edit_of_a_declaration_is_a_change(old, new):
    assert find_changes(old, new).members


@pytest.mark.parametrize(
    "annotation",
    ['@icon("a.svg")', '@export_group("A")', '@warning_ignore("a")', '@warning_ignore_start("a")'],
)
def test_annotation_for_the_editor_alone_is_no_change(annotation):
    assert not find_changes("var a := 1\n", f"{annotation}\nvar a := 1\n").members


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ('OS.shell_open("x")', "could reach programs"),
        ('Callable(OS, "execute").call()', "could reach programs"),
        ('$HTTPRequest.request("x")', "could reach the network"),
        ("ENetMultiplayerPeer.new().create_server(1)", "could reach the network"),
        ("PacketPeerUDP.new().bind(1)", "could reach the network"),
        ('GDScript.new().source_code = "x"', "could run any code"),
        ("OS.get_name()", None),
        ("shop.request(a.bind(1))", None),
        ('print("OS.execute")  # OS.kill', None),
    ],
)
def test_what_is_guarded(code, reason):
    source = f"func a():\n\t{code}\n"
    guards = Guards([source], allow_unsafe=False)
    is_edited = guards.add_to("a.gd", source.encode()) != source.encode()
    assert [each.reason for each in guards.statements] == [reason] * is_edited
    assert is_edited == bool(reason)
    assert Guards([source], allow_unsafe=True).add_to("a.gd", source.encode()) == source.encode()


def test_removed_callback_of_an_inner_class_must_be_reached():
    inner = "class Inner:\n\tvar a := 1\n"
    changes = find_changes(inner + "\tfunc _init():\n\t\ta = 2\n", inner)
    assert (changes.listed, {each.line for each in changes.statements}) == ({}, {3, 4})
