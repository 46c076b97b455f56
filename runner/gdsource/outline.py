"""What a script declares: its name, its base and its functions."""

from itertools import takewhile
from typing import NamedTuple

from gdsource.expressions import Tokens, compact, split
from gdsource.parser import parse_script, parse_tokens
from gdsource.statements import Statement
from gdsource.tokens import pair_brackets, string_value, tokenize

_MEMBER_KEYWORDS = frozenset(("class", "const", "enum", "func", "signal", "static", "var"))


class Header(NamedTuple):
    """Whatever the script does not state is empty or false."""

    class_name: str = ""
    base_path: str = ""
    """The path in `extends "base.gd"`, as it is written."""
    base_name: str = ""
    """The dotted name in `extends Outer.Inner`, or the `Inner` of `extends "base.gd".Inner`."""
    is_tool: bool = False
    is_abstract: bool = False
    class_name_line: int = 0

    @property
    def base(self) -> str:
        """The path or name after `extends`, or the class that a script extends by default."""
        return self.base_path or self.base_name or "RefCounted"


class Parameter(NamedTuple):
    name: str
    type: str
    """The declared type without blanks. It is empty where the type is absent or inferred."""
    default: Tokens
    is_variadic: bool


class Function(NamedTuple):
    name: str
    parameters: list[Parameter]
    return_type: str
    statement: Statement


class Outline(NamedTuple):
    header: Header
    functions: list[Function]
    """The script's own functions, without those of its inner classes."""
    script: Statement


def read_header(source: str) -> Header:
    """Read no further than the first member, which makes this much faster than a whole outline."""
    tokens = takewhile(
        lambda token: token.kind != "keyword" or token.text not in _MEMBER_KEYWORDS, tokenize(source)
    )
    return header_of(parse_tokens(source, tokens))


def read_outline(source: str) -> Outline:
    script = parse_script(source)
    functions = [function_of(member) for member in script.body if member.kind == "func"]
    return Outline(header_of(script), functions, script)


def header_of(script: Statement) -> Header:
    header = Header()
    for member in script.body:
        if member.kind not in ("annotation", "class_name", "extends", "expression", "pass"):
            break
        for annotation in member.annotations:
            if annotation.name == "tool":
                header = header._replace(is_tool=True)
            elif annotation.name == "abstract" and _belongs_to_script(member):
                header = header._replace(is_abstract=True)
        if member.kind == "class_name":
            header = header._replace(class_name=member.name, class_name_line=member.line)
        elif member.kind == "extends" and (base := member.tokens[1:]):
            has_path = base[0].kind == "string"
            header = header._replace(
                base_path=string_value(base[0]) if has_path else "",
                base_name=compact(base[2:] if has_path else base),
            )
    return header


def function_of(statement: Statement) -> Function:
    """Read the signature of a function, a lambda, a setter or a signal."""
    tokens = statement.tokens
    opener = next((index for index, token in enumerate(tokens) if token.text == "("), len(tokens))
    closer = pair_brackets(tokens).get(opener, len(tokens))
    parameters = [_parameter(piece) for piece in split(tokens[opener + 1 : closer])]
    return Function(statement.name, parameters, compact(tokens[closer + 2 :]), statement)


def _belongs_to_script(member: Statement) -> bool:
    # An `@abstract` with nothing after it stood before the member at which `read_header` stopped.
    return member.kind != "annotation" or member.annotations[-1].name in ("tool", "icon", "static_unload")


def _parameter(tokens: Tokens) -> Parameter:
    is_variadic = tokens[0].text == "..."
    equals = next((index for index, token in enumerate(tokens) if token.text in ("=", ":=")), len(tokens))
    declared = tokens[is_variadic:equals]
    return Parameter(compact(declared[:1]), compact(declared[2:]), tokens[equals + 1 :], is_variadic)
