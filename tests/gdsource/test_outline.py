"""A script's header and functions."""

import pytest

from gdsource.outline import Header, read_header, read_outline


@pytest.mark.parametrize(
    ("source", "stated"),
    [
        ("", {}),
        ("class_name A extends B.C", {"class_name": "A", "base_name": "B.C"}),
        ("\ufeffextends Node\r\nclass_name 敌人\r\n", {"class_name": "敌人", "base_name": "Node"}),
        ("extends '../a.gd'.Inner", {"base_path": "../a.gd", "base_name": "Inner"}),
        ('@tool @icon("a.svg") extends Node', {"is_tool": True, "base_name": "Node"}),
        ('"""\nclass_name Not\n"""\n# extends Not\nclass_name A', {"class_name": "A"}),
        ("@abstract\nclass_name A", {"class_name": "A", "is_abstract": True}),
        ("@abstract\n@tool\nextends A", {"base_name": "A", "is_abstract": True, "is_tool": True}),
        ("extends A\n@abstract func f()", {"base_name": "A"}),
        ("@abstract\nclass Inner:\n\textends Node", {}),
    ],
)
def test_the_header(source, stated):
    header = read_header(source)
    assert header._replace(class_name_line=0) == Header(**stated)
    assert read_outline(source).header == header


def test_the_header_knows_its_line_and_the_default_base():
    assert read_header("@tool\nextends Node\n\nclass_name A").class_name_line == 4
    assert read_header("class_name A").base == "RefCounted"


def test_the_functions_are_the_scripts_own():
    source = "class A:\n\tfunc inner(): pass\n@rpc\n"
    source += "static func f(\n\ta, b: Array[int] = [1, 2], c := 3, ...d\n) -> A.B:\n\tpass"
    [function] = read_outline(source).functions
    statement = function.statement
    assert (function.name, function.return_type, statement.line, statement.is_static) == ("f", "A.B", 4, True)
    assert [
        (each.name, each.type, statement.text_of(each.default), each.is_variadic)
        for each in function.parameters
    ] == [
        ("a", "", "", False),
        ("b", "Array[int]", "[1, 2]", False),
        ("c", "", "3", False),
        ("d", "", "", True),
    ]
