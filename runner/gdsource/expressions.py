"""The parts of an expression that tools look for: calls, comparisons, and the conditions of ternaries."""

from collections.abc import Sequence
from typing import NamedTuple

from gdsource.tokens import CLOSERS, OPENERS, Token, pair_brackets

Tokens = Sequence[Token]

_COMPARING = frozenset(("<", "<=", ">", ">=", "==", "!=", "in"))
# These bind more tightly than a comparison does.
_IN_OPERANDS = frozenset((".", "+", "-", "*", "/", "%", "**", "<<", ">>", "&", "|", "^", "~", "$", "await"))


class Call(NamedTuple):
    name: Token
    receiver: Tokens
    """What stands before the dot, if anything, as `get_tree()` does in `get_tree().quit(1)`."""
    arguments: list[Tokens]
    end: int
    """The offset after the closing bracket."""

    @property
    def start(self) -> int:
        return (self.receiver[0] if self.receiver else self.name).start

    @property
    def callee(self) -> str:
        """The name with its receiver and without blanks, such as `get_tree().quit`."""
        return f"{compact(self.receiver)}.{self.name.text}" if self.receiver else self.name.text


def compact(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)


def split(tokens: Tokens, separator: str = ",") -> list[Tokens]:
    """Split at each separator that is outside brackets. Empty pieces, as after a last comma, are dropped."""
    return _split(tokens, 0, len(tokens), pair_brackets(tokens), separator)


def find_calls(tokens: Tokens) -> list[Call]:
    """Return every call, nested ones included, in the order in which their names stand."""
    partners = pair_brackets(tokens)
    calls = []
    # For each token that can end an operand, this holds the index at which that operand begins.
    begins: dict[int, int] = {}
    for index, token in enumerate(tokens):
        if token.text in CLOSERS and index in partners:
            opener = partners[index]
            begins[index] = begins.get(opener - 1, opener)
        elif token.kind not in ("operator", "keyword"):
            begins[index] = _beginning(tokens, index, begins)
        if token.kind == "name" and index + 1 in partners and tokens[index + 1].text == "(":
            closer = partners[index + 1]
            is_member = index > 0 and tokens[index - 1].text == "."
            receiver = tokens[begins[index] : index - 1] if is_member else ()
            calls.append(
                Call(token, receiver, _split(tokens, index + 2, closer, partners), tokens[closer].end)
            )
    return calls


def ternary_conditions(tokens: Tokens) -> list[Tokens]:
    """Return the `b` of each `a if b else c`, in the order in which they begin."""
    waiting: list[int] = []
    spans = []
    for index, token in enumerate(tokens):
        if token.kind == "keyword":
            if token.text == "if":
                waiting.append(index + 1)
            elif token.text == "else" and waiting:
                spans.append((waiting.pop(), index))
    return [tokens[start:end] for start, end in sorted(spans) if start < end]


def comparisons(tokens: Tokens) -> list[tuple[Tokens, Tokens]]:
    """Return the operands of each comparison or `in` that holds no other, and that adjoins no type."""
    partners, found = pair_brackets(tokens), []
    for index, token in enumerate(tokens):
        if token.text not in _COMPARING:
            continue
        sign = index - (token.text == "in" and index > 0 and tokens[index - 1].text == "not")
        start = _end_of_operand(tokens, sign - 1, -1, partners) + 1
        end = _end_of_operand(tokens, index + 1, 1, partners)
        left, right = tokens[start:sign], tokens[index + 1 : end]
        sides = reversed(tokens[:start]), tokens[end:]
        around = {next((each.text for each in side if each.text != "not"), "") for side in sides}
        is_alone = not any(each.text in _COMPARING or each.kind == "lambda" for each in (*left, *right))
        if left and right and is_alone and around.isdisjoint((*_COMPARING, "as", "is")):
            found.append((left, right))
    return found


def _end_of_operand(tokens: Tokens, index: int, direction: int, partners: dict[int, int]) -> int:
    """Return the first index in that direction that is no part of the operand."""
    while 0 <= index < len(tokens):
        token = tokens[index]
        if token.text in (OPENERS if direction > 0 else CLOSERS) and index in partners:
            index = partners[index]
        elif token.kind in ("operator", "keyword") and token.text not in _IN_OPERANDS:
            break
        index += direction
    return index


def _beginning(tokens: Tokens, index: int, begins: dict[int, int]) -> int:
    before = tokens[index - 1].text if index else ""
    if before == ".":
        return begins.get(index - 2, index)
    # A percent sign begins a node's name unless it follows an operand.
    return index - 1 if before == "$" or (before == "%" and index - 2 not in begins) else index


def _split(
    tokens: Tokens, start: int, end: int, partners: dict[int, int], separator: str = ","
) -> list[Tokens]:
    pieces = []
    index = start
    while index < end:
        if tokens[index].text in OPENERS:
            index = partners.get(index, index)
        elif tokens[index].text == separator:
            pieces.append(tokens[start:index])
            start = index + 1
        index += 1
    return [piece for piece in (*pieces, tokens[start:end]) if piece]
