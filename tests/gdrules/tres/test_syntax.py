import gc
import os
import subprocess
import sys

import pytest

from gdrules import tres

HEAD = '[gd_resource type="Resource" format=3]\n[resource]\n'


def refusal(source):
    with pytest.raises(tres.TresError) as caught:
        tres.parse(source, "t.tres")
    return caught.value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Array[float]([1])", [1.0]),
        ("Array[Texture2D]([null])", [None]),
        ("Array[Array]([[1], Array[int]([2])])", [[1], [2]]),
        ("{1: 0, 1.0: 0, true: 0,}", tres.Dictionary([(1, 0), (1.0, 0), (True, 0)])),
        ("-0000000000000000000000007", -7),
        ("Vector2 ( 1 , ; why\n 0.5 )", tres.Vector2(1.0, 0.5)),
        ('"\ufeffa\ufeff"', "a\ufeff"),
        ('NodePath("/a//b/:c:")', "/a/b:c"),
        ('Resource("res://a.png")', tres.Builtin("Resource", ("res://a.png",))),
        ('Object(Node,"name":&"n")', tres.Builtin("Object", ("Node", ("name", "n")))),
    ],
)
def test_value(text, expected):
    assert repr(tres.parse(f"{HEAD}a = {text}\n").resource.properties["a"]) == repr(expected)


def test_property_names_may_be_paths_or_quoted():
    document = tres.parse(f'{HEAD}0:0/0/terrain = 1\n"名 字" = 2\n')
    assert document.resource.properties == {"0:0/0/terrain": 1, "名 字": 2}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("a =", "value is missing"),
        ("a = [1, 2", "bracket is left open"),
        ("a = [1 2]", "expected ',' or ']'"),
        ("a = {1: 2 3: 4}", "expected ',' or '}'"),
        ("a = {[1]: 1, [1]: 2}", "appears twice"),
        ("a = {{1: 2}: 1, {1: 2}: 2}", "appears twice"),
        ('a = "open', "closing quote"),
        ("a = 'b'", "double quotes"),
        ("a = “b”", "double quotes"),
        ("a = False", "did you mean 'false'?"),
        ("a = +5", "no '+'"),
        ("a = 0x10", "expected a value"),
        ("a = 5 # five", "comments start with ';'"),
        ("#a = 5", "comments start with ';'"),
        ("血量 = 5", "needs double quotes"),
        (r'a = "C:\users"', "4 hex digits"),
        (r'a = "\u0000"', "corrupts"),
        ("a = " + "9" * 5000, "64-bit"),
        ("a = Vector2(1)", "takes 2 numbers"),
        ("a = Vector2(1, 2,)", "expected a value"),
        ("a = Vector2i(1.5, 2)", "whole numbers"),
        ("a = PackedVector2Array(1, 2, 3)", "per element"),
        ("a = PackedByteArray(256)", "8 bits"),
        ('a = PackedByteArray("é")', "base64"),
        ('a = PackedByteArray("AAAA=")', "base64"),
        ('a = NodePath("a::b")', "empty property name"),
        ("a = NodePath(1)", "wrong arguments"),
        ("a = SubResource()", "one string"),
        ('a = Array[int](["50"])', "cannot hold String '50'"),
        ("a = Array[1]([])", "expected a type"),
        ('a = ExtResource("9")', "no ext_resource"),
        ("[resourse]", "did you mean 'resource'?"),
        ("[resource]", "only one"),
        ('[sub_resource type="Resource" id="a"]', "before [resource]"),
        ('[sub_resource type="Resource"]', 'needs id="..."'),
        ('[sub_resource type="Resource" id="a" id="b"]', "given twice"),
        ('[ext_resource type="Script" path="a.gd" id="a"]', "before every other"),
    ],
    ids=lambda text: text[:30],
)
def test_one_mistake_is_one_problem_and_hides_no_later_one(body, cause):
    error = refusal(f'{HEAD}{body}\nb = "fine"\nc = .5\n')
    assert (error.file, error.line) == ("t.tres", 3)
    assert cause in error.cause
    assert [problem.line for problem in error.problems] == [3, 5]


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (b"", 1, "empty"),
        (HEAD.encode("utf-16"), 1, "UTF-16"),
        (HEAD.encode("utf-16-le"), 1, "NUL"),
        ("[gd_scene format=3]\n", 1, "[gd_resource] header"),
        (HEAD.removesuffix("[resource]\n"), 1, "no [resource]"),
        (HEAD + 'name = "ab', 3, "never closed"),
        (HEAD.replace("[resource]", "hp = 1\n[resource]"), 2, "expected a [section]"),
    ],
)
def test_unusable_file(source, line, cause):
    error = refusal(source)
    assert error.line == line
    assert cause in error.cause


@pytest.mark.parametrize(("opener", "closer"), [("[", "]"), ("{0: ", "}"), ("Array[Array]([", "])")])
def test_nesting_is_limited_to_100(opener, closer):
    assert tres.parse(f"{HEAD}a = {opener * 99}[]{closer * 99}\n").resource.properties["a"]
    for depth in (100, 100_000):
        assert "more than 100 deep" in refusal(f"{HEAD}a = {opener * depth}[]{closer * depth}\n").cause


def test_a_sub_resource_may_not_hold_itself():
    section = '[sub_resource type="Resource" id="a"]\nnext = SubResource("a")\n[resource]'
    assert "reference cycle" in refusal(HEAD.replace("[resource]", section)).cause


def test_endless_garbage_is_cut_short():
    assert "gave up after 1000" in refusal(HEAD + "a = ?\n" * 100_000).problems[-1].message


def test_a_file_over_64_mb_is_refused_unread(tmp_path):
    path = tmp_path / "large.tres"
    path.touch()
    os.truncate(path, 64 * 1024 * 1024 + 1)
    with pytest.raises(tres.TresError, match="64 MB"):
        tres.parse_file(path)


@pytest.mark.parametrize(("name", "cause"), [("absent.tres", "cannot read"), ("", "not a regular file")])
def test_unreadable_path(tmp_path, name, cause):
    with pytest.raises(tres.TresError, match=f"file_missing: .*{cause}"):
        tres.parse_file(tmp_path / name)


def test_the_collector_is_left_on_after_a_refusal():
    refusal("")
    assert gc.isenabled()


def test_importing_the_reader_pulls_in_nothing_heavy():
    script = "import sys, gdrules.tres; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    ).stdout
    assert not {"pydantic", "yaml", "difflib"} & set(modules.split())
