"""Finds where a script names `quit`, or a switch that mutes the log, in whatever way it then uses them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from gdsmoke.probes.scripts import ParsedScript
from gdsource.expressions import Call, Tokens, compact, split
from gdsource.statements import Statement
from gdsource.tokens import Token, literal_string, string_value

# A file in which this is not found has no mention, so most files are never parsed.
# Every run searches every script, and one pattern with alternatives would be ten times as slow.
CLUES = tuple(
    map(re.compile, (b"quit", rb"print_(?:error_messages|to_stdout)", rb"Engine(?:\W+(?:set|call)| *\[)"))
)
COMPUTED = "\0"

_SUCCESS = frozenset({0})
_QUIT_IN_TEXT = re.compile(r"^quit$|\bquit\(")
_SWITCH = re.compile(r"print_error_messages|print_to_stdout")
_BY_NAME = {"set", "set_deferred", "set_indexed", "call", "callv", "call_deferred"}
_PRINTS = {"print": "", "printerr": "", "print_rich": "", "prints": " ", "printt": "\t", "push_error": ""}
_PLACEHOLDER = re.compile(r"%[-+\d.*]*(.)")


@dataclass(frozen=True)
class LoggedLine:
    """A line that a script logs. Whatever it computes stands as COMPUTED, or as 0 if it must be a number."""

    text: str
    is_error: bool


@dataclass(frozen=True)
class Mention:
    file: str
    line: int
    statement: Statement
    mutes: bool = False
    # These are the exit codes that it can ask for, if they are all written out.
    codes: frozenset[int] | None = None
    # This is set if the mention calls `quit` on the spot.
    call: Call | None = None

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"

    @property
    def may_ask_for_failure(self) -> bool:
        return not self.mutes and self.codes != _SUCCESS

    @cached_property
    def preceding_output(self) -> list[LoggedLine]:
        """Gives what is certain to have been logged whenever the mention runs."""
        steps = [
            step
            for step in (self.statement, *self.statement.enclosing)
            if step.is_step or step.kind in ("elif", "else")
        ]
        earlier = [each for step in steps for each in _siblings(step)[: _siblings(step).index(step)]]
        return [output for each in earlier if (output := _output_of(each))]


def find_mentions(file: str, script: ParsedScript) -> Iterator[Mention]:
    for statement in script.root.walk():
        tokens = statement.tokens
        for index, token in enumerate(tokens):
            if _is_switch(token, tokens[index + 1 : index + 3]):
                yield Mention(file, script.file_line(token.line), statement, mutes=True)
            elif _is_quit(token) and not (statement.name == "quit" and index == 1 + statement.is_static):
                call = next((each for each in statement.calls if each.name is token), None)
                arguments = call.arguments if call else _deferred_arguments(statement, token)
                codes = None if arguments is None else _codes(arguments[0]) if arguments else _SUCCESS
                yield Mention(file, script.file_line(token.line), statement, codes=codes, call=call)


def _is_quit(token: Token) -> bool:
    return bool(_QUIT_IN_TEXT.search(string_value(token))) if token.kind == "string" else token.text == "quit"


def _is_switch(token: Token, following: Tokens) -> bool:
    """The switches belong to `Engine`, so reaching any of its members by a name counts too."""
    if token.text == "Engine":
        return compact(following[:1]) == "[" or compact(following[1:]) in _BY_NAME
    return token.kind in ("name", "string") and bool(_SWITCH.search(token.text))


def _deferred_arguments(statement: Statement, token: Token) -> list[Tokens] | None:
    """Reads `quit.call_deferred(code)` and `call_deferred("quit", code)`."""
    for call in statement.calls:
        if call.name.text == "call_deferred":
            if call.receiver and call.receiver[-1] is token:
                return call.arguments
            if call.arguments and list(call.arguments[0]) == [token]:
                return call.arguments[1:]
    return None


def _codes(argument: Tokens) -> frozenset[int] | None:
    """Reads a number, `OK`, or a ternary of them."""
    texts = [compact(split(arm, "if")[0]) for arm in split(argument, "else") if split(arm, "if")]
    numbers = ["0" if text == "OK" else text for text in texts]
    return frozenset(map(int, numbers)) if all(re.fullmatch("[0-9]{1,9}", each) for each in numbers) else None


def _siblings(statement: Statement) -> list[Statement]:
    return statement.parent.body if statement.parent else []


def _output_of(statement: Statement) -> LoggedLine | None:
    name = statement.tokens[0].text
    call = statement.calls[0] if name in _PRINTS and statement.calls else None
    if not call or (call.start, call.end) != (statement.start, statement.end):
        return None
    return LoggedLine(_PRINTS[name].join(map(_text_of, call.arguments)), name == "push_error")


def _text_of(argument: Tokens) -> str:
    literal = literal_string(argument[:1])
    operator = compact(argument[1:2])
    if literal is None or any(
        len(split(argument, word)) > 1 for word in ("if", "and", "or", "in", "==", "!=")
    ):
        return COMPUTED
    if operator == "%":
        return _PLACEHOLDER.sub(lambda found: COMPUTED if found[1] == "s" else "0", literal)
    return {"": literal, "+": literal + COMPUTED}.get(operator, COMPUTED)
