"""Tokens, and the values of string literals."""

import pytest

from gdsource.tokens import literal_string, tokenize


@pytest.mark.parametrize(
    "spaced",
    [
        "x := 1_000 ** 0xFF >>= 0b1 - 1.5e-3 + .5 * 1. -> ... && !=",
        "$Player/%Gun.x".replace(".", " . "),
        "&'a' ^\"b\" r'\\'' '''a'b''' \"#\"",
        "名前 नमस्ते _x1",
    ],
)
def test_each_word_is_one_token(spaced):
    assert [token.text for token in tokenize(spaced)] == spaced.split()


def test_places_count_characters_of_the_text_as_given():
    source = '\ufeff# 规则\r\nvar a = "x\ny" \\\r\n\t# why\n\t+ b\n\t  c'
    tokens = list(tokenize(source))
    assert [source[token.start : token.end] for token in tokens] == ["var", "a", "=", '"x\ny"', "+", "b", "c"]
    assert [token.line for token in tokens] == [2, 2, 2, 2, 5, 5, 6]
    assert [token.indent for token in tokens] == [0, None, None, None, None, None, 6]


def test_comments_come_only_on_request():
    assert [token.text for token in tokenize("a # it's\r\nb", comments=True)] == ["a", "# it's", "b"]


def test_a_keyword_after_a_dot_is_a_name():
    assert [token.kind for token in tokenize("if a.if")] == ["keyword", "name", "operator", "name"]


@pytest.mark.parametrize(
    ("literal", "value"),
    [
        (r'"a\tb\n\"\'\\"', "a\tb\n\"'\\"),
        (r'"\u00e9\U01F600\ud83d\ude00"', "é😀😀"),
        ('"a\\\nb"', "ab"),
        ('"a\\\r\nb"', "ab"),
        (r'r"\d\""', r"\d\""),
        ("&'name'", "name"),
        ('"""a\n"b" """', 'a\n"b" '),
        ('""', ""),
        ('"a" + "b"', None),
        ("name", None),
    ],
)
def test_the_value_of_a_literal(literal, value):
    assert literal_string(list(tokenize(literal))) == value
