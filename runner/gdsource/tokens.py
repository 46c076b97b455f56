"""GDScript as tokens. Any text can be read, because only the engine can say whether a script is valid."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, cast

TokenKind = Literal[
    "name", "keyword", "number", "string", "node", "annotation", "operator", "comment", "lambda"
]

# `match`, `when`, `self`, `super`, `preload` and `assert` are names here, because they stand where names do.
KEYWORDS = frozenset(
    "and as await break breakpoint class class_name const continue elif else enum extends for func "  # noqa: SIM905
    "if in is not or pass return signal static var while".split()
)
OPENERS = frozenset("([{")
CLOSERS = frozenset(")]}")

_TAB_WIDTH = 4
_NAME = r"(?:[A-Za-z_]|[^\0-\x7f])(?:\w+|[^\0-\x7f])*+"
# A string may hold a line break, whatever its quotes. One that is never closed takes the rest of the text.
_STRING = "|".join(
    rf"{q * 3}(?:[^{q}\\]+|\\.?|{q}(?!{q}{q}))*+(?:{q * 3})?|{q}(?:[^{q}\\]+|\\.?)*+{q}?" for q in "\"'"
)
_TOKEN = re.compile(
    r"[ \t\r\ufeff]*+(?:"
    rf"(?P<string>[r&^]?(?:{_STRING}))"
    rf"|(?P<name>{_NAME})"
    r"|(?P<newline>\n[ \t]*)"
    r"|(?P<number>0[xX][\da-fA-F_]*|0[bB][01_]*|(?:\d[\d_]*(?:\.(?!\.)[\d_]*)?|\.\d[\d_]*)(?:[eE][+-]?[\d_]+)?)"
    r"|(?P<comment>#[^\r\n]*(?:\r+[^\r\n]+)*)"
    rf"|(?P<annotation>@{_NAME})"
    rf"|(?P<node>\$/?%?{_NAME}(?:/%?{_NAME})*+)"
    r"|(?P<continuation>\\\r?\n)"
    r"|(?P<operator>\.\.\.?|->|&&|\|\||(?:\*\*|<<|>>|[-+*/%&|^<>=!:])=?|.)"
    r"|(?P<end>\Z))",
    re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(
    r"\\(?:u([dD][89abAB][\da-fA-F]{2})\\u([dD][c-fC-F][\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{6})|(\r?\n|.))",
    re.ASCII,
)
_ESCAPED = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True)) | {"\n": "", "\r\n": ""}


class Token(NamedTuple):
    kind: TokenKind
    text: str
    start: int
    """The offset in characters, not bytes, into the text as it was given."""
    line: int
    indent: int | None = None
    """The width of the indentation if the token begins a line that does not continue another with `\\`."""

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokenize(source: str, *, comments: bool = False) -> Iterator[Token]:
    """Yield the tokens in order. A character that has no meaning in GDScript becomes an operator."""
    line, previous = 1, ""
    indent: int | None = 0
    continued = False
    for found in _TOKEN.finditer(source):
        kind = cast(str, found.lastgroup)
        text = found[kind]
        if kind == "newline":
            line += 1
            # After a backslash the engine skips blank lines and comments, too.
            indent = None if continued else len(text) - 1 + text.count("\t") * (_TAB_WIDTH - 1)
        elif kind == "continuation":
            line += 1
            continued = True
        elif kind == "comment":
            if comments:
                yield Token("comment", text, found.start(kind), line)
        elif kind != "end":
            if text in KEYWORDS and previous != ".":
                kind = "keyword"
            yield Token(cast(TokenKind, kind), text, found.start(found.lastindex or 0), line, indent)
            indent, previous, continued = None, text, False
            if kind == "string":
                line += text.count("\n")


def string_value(token: Token) -> str:
    """Return the text that a string, StringName or NodePath literal stands for."""
    quoted = token.text.lstrip("r&^")
    quote = quoted[:3] if quoted[:3] in ('"""', "'''") else quoted[:1]
    inside = quoted.removeprefix(quote).removesuffix(quote)
    return inside if token.text.startswith("r") else _ESCAPE.sub(_unescape, inside)


def literal_string(tokens: Sequence[Token]) -> str | None:
    """Return the value of an expression that is one string literal, or None for any other expression."""
    return string_value(tokens[0]) if len(tokens) == 1 and tokens[0].kind == "string" else None


def pair_brackets(tokens: Sequence[Token]) -> dict[int, int]:
    """Map the index of each bracket to that of its partner. A bracket without a partner is left out."""
    partners: dict[int, int] = {}
    waiting: list[int] = []
    for index, token in enumerate(tokens):
        if token.text in OPENERS:
            waiting.append(index)
        elif token.text in CLOSERS and waiting:
            partners[index] = waiting.pop()
            partners[partners[index]] = index
    return partners


def _unescape(found: re.Match[str]) -> str:
    lead, trail, short, long, character = found.groups()
    if character:
        return _ESCAPED.get(character, character)
    if lead:
        return bytes.fromhex(lead + trail).decode("utf-16-be")
    code = int(short or long, 16)
    return chr(code) if code < 0xD800 or 0xDFFF < code <= 0x10FFFF else "\ufffd"
