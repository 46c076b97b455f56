"""GDScript as a tree of statements, with the exact place of each. `gdsource.parser` builds it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gdsource.expressions import Call, Tokens, comparisons, find_calls, ternary_conditions
from gdsource.tokens import Token

Kind = Literal[
    "script",
    "annotation",
    "class_name",
    "extends",
    "class",
    "signal",
    "enum",
    "const",
    "var",
    "accessor",
    "func",
    "lambda",
    "if",
    "elif",
    "else",
    "for",
    "while",
    "match",
    "arm",
    "return",
    "pass",
    "break",
    "continue",
    "breakpoint",
    "expression",
]

_FUNCTIONS = ("func", "lambda", "accessor")
_DECLARATIONS = ("class_name", "class", "signal", "enum", "const", "var", "func", "lambda", "for")


class Annotation(NamedTuple):
    token: Token
    arguments: list[Tokens]

    @property
    def name(self) -> str:
        return self.token.text.removeprefix("@")


@dataclass(eq=False, slots=True)
class Statement:
    """One statement or declaration. The script itself is the root, and has no tokens."""

    kind: Kind
    source: str = field(repr=False)
    """The whole script, into which every offset points."""
    parent: "Statement | None" = field(default=None, repr=False)
    annotations: list[Annotation] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    """Its own tokens, without its annotations, its block or the colon before that. A lambda is one token."""
    lambdas: list["Statement"] = field(default_factory=list)
    body: list["Statement"] = field(default_factory=list)
    """Its block. `elif` and `else` follow their `if` as siblings, and a `match` holds arms."""

    @property
    def start(self) -> int:
        return self.tokens[0].start if self.tokens else 0

    @property
    def line(self) -> int:
        return self.tokens[0].line if self.tokens else 1

    @property
    def end(self) -> int:
        """The offset after its own tokens, which is before its block."""
        return self.tokens[-1].end if self.tokens else 0

    @property
    def outer_start(self) -> int:
        """The offset of its first annotation, or its start if it has none."""
        return self.annotations[0].token.start if self.annotations else self.start

    @property
    def outer_end(self) -> int:
        """The offset after its block, or its end if it has none."""
        return self.body[-1].outer_end if self.body else self.end

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    def text_of(self, tokens: Tokens) -> str:
        """Return the source from the first of these tokens to the last."""
        return self.source[tokens[0].start : tokens[-1].end] if tokens else ""

    @property
    def is_static(self) -> bool:
        return bool(self.tokens) and self.tokens[0].text == "static"

    @property
    def name(self) -> str:
        """The name that it declares, `get` or `set` for an accessor, or nothing."""
        if self.kind == "accessor":
            return self.tokens[0].text
        named = self.tokens[1 + self.is_static :][:1] if self.kind in _DECLARATIONS else []
        return named[0].text if named and named[0].kind == "name" else ""

    @property
    def condition(self) -> Tokens:
        return self.tokens[1:] if self.kind in ("if", "elif", "while") else ()

    @property
    def calls(self) -> list[Call]:
        """The calls among its own tokens. Those in a lambda belong to the lambda's statements."""
        return find_calls(self._after_introduction)

    @property
    def ternary_conditions(self) -> list[Tokens]:
        return ternary_conditions(self._after_introduction)

    @property
    def comparisons(self) -> list[tuple[Tokens, Tokens]]:
        return comparisons(self._after_introduction) if self.kind != "for" else []

    @property
    def enclosing(self) -> list["Statement"]:
        """The statements around it, from the innermost to the script."""
        return [self.parent, *self.parent.enclosing] if self.parent else []

    @property
    def function(self) -> "Statement | None":
        """The innermost function, lambda or accessor around it."""
        return next((outer for outer in self.enclosing if outer.kind in _FUNCTIONS), None)

    @property
    def is_step(self) -> bool:
        """Say whether it is a step of a function, before which another statement and `;` may stand."""
        if self.kind in ("elif", "else", "lambda", "annotation") or not self.parent:
            return False
        return self.parent.kind != "match" and self.function is not None

    def walk(self) -> Iterator["Statement"]:
        """Yield everything inside it, lambdas included, in the order of the source."""
        waiting = [*self.lambdas, *self.body][::-1]
        while waiting:
            yield (statement := waiting.pop())
            waiting += reversed(statement.body)
            waiting += reversed(statement.lambdas)

    @property
    def _after_introduction(self) -> Tokens:
        """Its tokens without the words that introduce it, which can look like a call or a ternary."""
        if self.kind in ("func", "lambda", "signal"):
            return self.tokens[1 + self.is_static + bool(self.name) :]
        if self.kind == "arm":
            return [token for token in self.tokens if token.text != "when"]
        return self.tokens[1:] if self.kind in ("if", "match", "accessor") else self.tokens
