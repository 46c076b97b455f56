"""Seeded damage and absurd input give a result, never an exception or a hang."""

import random

import pytest

from gdsource.outline import function_of, read_header, read_outline
from gdsource.resources.embedded import builtin_scripts
from gdsource.resources.syntax import read_document
from gdsource.settings import parse_config
from gdsource.tokens import string_value, tokenize
from tests.gdrules.tres.mutations import mutate
from tests.gdsource.test_documents import CONFIG, SCENE
from tests.gdsource.test_statements import BODIES, MEMBERS, in_function

SCRIPTS = [
    '@tool\n@icon("a.svg")\nclass_name A extends "b.gd".C\nsignal s(a: int)',
    *(source for source, _ in MEMBERS),
    *(in_function(body) for body, _ in BODIES),
]


def damaged(sources, count):
    chance = random.Random(13)
    for _ in range(count):
        yield mutate("\n".join(chance.choices(sources, k=2)).encode(), chance).decode(errors="replace")


def read_all_of(source):
    read_header(source)
    for token in tokenize(source, comments=True):
        assert source[token.start : token.end] == token.text
        assert token.kind != "string" or isinstance(string_value(token), str)
    statements = list(read_outline(source).script.walk())
    for statement in statements:
        assert statement.outer_start <= statement.start < statement.end <= statement.outer_end <= len(source)
        assert all(call.start < call.end for call in statement.calls)
        assert all(statement.ternary_conditions)
        assert all(left[-1].end <= right[0].start for left, right in statement.comparisons)
        assert function_of(statement).name == statement.name
        assert not statement.is_step or statement.function
    assert [each.start for each in statements] == sorted(each.start for each in statements)
    return statements


def test_damaged_scripts():
    for source in damaged(SCRIPTS, 2000):
        for statement in read_all_of(source):
            assert statement.line == source.count("\n", 0, statement.start) + 1, source


def test_damaged_scenes_and_settings():
    for text in damaged([SCENE, CONFIG, ""], 2000):
        document = read_document(text, "a.tscn")
        assert document.nodes or document.problems
        lines = [problem.line for problem in (*document.problems, *parse_config(text).problems)]
        lines += [script.file_line(2) for script in builtin_scripts(document)]
        assert all(1 <= line <= text.count("\n") + 1 for line in lines), text


@pytest.mark.parametrize(
    "piece", ["(", ")", "func(", "func():", "if a:", '\\"', "@a ", "a=[", "[\n", '"\na', "a\n"]
)
def test_endless_repetition(piece):
    text = piece * 5_000
    read_all_of(text)
    assert read_document(f"[gd_scene]\n[node]\n{text}", "a.tscn").problems
    assert parse_config(text).problems
