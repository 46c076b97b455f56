import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from gdsmoke.reports.junit import render

# Per element: the attributes that junit-10.xsd requires, others that it allows, and its children.
GRAMMAR = {
    "testsuites": ("", "name time tests failures errors", "testsuite"),
    "testsuite": ("name tests failures errors", "time skipped", "testcase"),
    "testcase": ("name", "time classname", "skipped error failure flakyFailure system-out"),
    "failure": ("", "type message", ""),
    "error": ("", "type message", ""),
    "skipped": ("", "type message", ""),
    "flakyFailure": ("type", "message", ""),
    "system-out": ("", "", ""),
}


def parsed(record):
    root = ElementTree.fromstring(render(record).encode())
    for element in root.iter():
        required, optional, children = (set(words.split()) for words in GRAMMAR[element.tag])
        assert required <= set(element.attrib) <= required | optional
        assert {child.tag for child in element} <= children
        assert re.fullmatch(r"\d+(\.\d{1,3})?", element.get("time", "0"))
    return root


@pytest.mark.parametrize(
    ("item", "tag", "kind", "words"),
    [
        ("boot[godot]", "failure", "failed", "the grant was refused"),
        ("segv[godot]", "error", "crashed", "SIGSEGV"),
        ("hang[godot]", "error", "timed out", "still running"),
        ("saves[godot]", "flakyFailure", "flaky", "attempt 2"),
        ("known[godot]", "skipped", "xfailed", "ties are not broken yet"),
        ("boot[console]", "skipped", "not run", "no kit was found"),
    ],
)
def test_each_outcome_shows_with_its_reason(record, item, tag, kind, words):
    first = parsed(record).find(f".//testcase[@name='{item}']")[0]
    assert (first.tag, first.get("type")) == (tag, kind)
    assert words in first.get("message")


def test_a_passed_item_shows_only_its_skips(record):
    case = parsed(record).find(".//testcase[@name='boot[reference]']")
    assert [(child.tag, child.text) for child in case] == [
        ("system-out", "SKIP AC-8: needs a longer duration")
    ]


def test_the_counts(record):
    (suite,) = parsed(record)
    assert [suite.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["8", "2", "2", "2"]


@pytest.mark.parametrize(
    ("change", "words"),
    [({"problems": ["shard 2/2 is missing"]}, "missing"), ({"interrupted": True}, "interrupted")],
)
def test_green_items_do_not_make_a_bad_run_look_green(record, change, words):
    green = replace(record, results=record.results[:1])
    assert parsed(green).get("errors") == "0"
    assert words in parsed(replace(green, **change)).find(".//error").get("message")


def test_a_run_in_which_nothing_ran_is_an_error(record):
    assert parsed(replace(record, results=record.results[2:3])).get("errors") == "1"
