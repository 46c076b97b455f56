"""Groups GDScript's tokens into statements, by brackets and indentation, as the engine does.

It does not validate. A broken script gives the statements that can still be told apart.
"""

from collections.abc import Iterable
from typing import cast, get_args

from gdsource.expressions import split
from gdsource.statements import Annotation, Kind, Statement
from gdsource.tokens import OPENERS, Token, pair_brackets, tokenize

# Blocks that lie deeper are read as if they were not nested, so that no text can exhaust the stack.
MAX_NESTING = 100

_KINDS = frozenset(get_args(Kind))
_WITH_BLOCK = frozenset(
    ("class", "func", "lambda", "accessor", "if", "elif", "else", "for", "while", "match", "arm")
)
# These annotations do not belong to the statement that follows them.
_STANDALONE = frozenset(
    (
        "@tool",
        "@icon",
        "@static_unload",
        "@export_category",
        "@export_group",
        "@export_subgroup",
        "@warning_ignore_start",
        "@warning_ignore_restore",
    )
)


def parse_script(source: str) -> Statement:
    """Return the script as a statement whose body holds its members."""
    return parse_tokens(source, tokenize(source))


def parse_tokens(source: str, tokens: Iterable[Token]) -> Statement:
    script = Statement("script", source)
    _Parser(source, list(tokens)).read_lines(script, 0)
    return script


class _Parser:
    def __init__(self, source: str, tokens: list[Token]) -> None:
        self._source = source
        # A bracket that is never closed does not count, so it cannot swallow the rest of a broken script.
        self._partners = pair_brackets(tokens)
        self._count = len(tokens)
        # The padding ends every line and block, so that looking ahead needs no test.
        self._tokens = tokens + [Token("operator", "", len(source), 0, -1)] * 3
        self._at = 0
        self._indent = 0
        self._nesting = 0
        self._open_lambdas = 0

    def read_lines(self, owner: Statement, indent: int) -> None:
        outer, self._indent = self._indent, indent
        while not self._ends_lambda():
            token = self._tokens[self._at]
            if token.indent is not None and token.indent < indent:
                break
            self._read_statement(owner)
        self._indent = outer

    def _read_block(self, owner: Statement) -> None:
        """Read what follows a colon: the rest of the line, or else the indented lines."""
        if self._nesting >= MAX_NESTING:
            return
        self._nesting += 1
        indent = self._tokens[self._at].indent
        if indent is None:
            while not self._ends_lambda() and self._continues_line(owner):
                self._read_statement(owner)
        elif indent > self._indent:
            self.read_lines(owner, indent)
        self._nesting -= 1

    def _continues_line(self, owner: Statement) -> bool:
        token = self._tokens[self._at]
        if token.text in ("elif", "else") and owner.body:
            # It goes to the nearest `if`, even to one that stands behind a colon on the line before.
            return owner.body[-1].kind in ("if", "elif") and token.indent in (None, self._indent)
        return token.indent is None

    def _ends_lambda(self) -> bool:
        if not self._open_lambdas:
            return False
        return self._tokens[self._at].text == "," or self._partners.get(self._at, self._at) < self._at

    def _read_statement(self, owner: Statement) -> None:
        statement = Statement("annotation", self._source, owner)
        while self._tokens[self._at].kind == "annotation":
            first = self._at
            statement.annotations.append(self._read_annotation())
            if self._tokens[first].text in _STANDALONE or not self._has_statement():
                statement.tokens = self._tokens[first : self._at]
                owner.body.append(statement)
                return
        if self._tokens[self._at].text == ";":
            self._at += 1
            return
        statement.kind = self._kind_here(owner)
        owner.body.append(statement)
        if self._read_head(statement):
            self._read_block(statement)

    def _has_statement(self) -> bool:
        indent = self._tokens[self._at].indent
        return not self._ends_lambda() and (indent is None or indent >= self._indent)

    def _read_annotation(self) -> Annotation:
        token = self._tokens[self._at]
        opener = self._at = self._at + 1
        following = self._tokens[opener]
        if following.text != "(" or following.indent is not None or opener not in self._partners:
            return Annotation(token, [])
        self._at = self._partners[opener] + 1
        return Annotation(token, split(self._tokens[opener + 1 : self._at - 1]))

    def _kind_here(self, owner: Statement) -> Kind:
        token = self._tokens[self._at]
        if token.text == "static":
            token = self._tokens[self._at + 1]
        if owner.kind == "var":
            return "accessor"
        if owner.kind == "match" and token.text != "pass":
            return "arm"
        if token.text == "func" and owner.kind not in ("script", "class"):
            return "expression"
        is_keyword = token.kind == "keyword" or token.text == "match"
        return cast(Kind, token.text) if is_keyword and token.text in _KINDS else "expression"

    def _read_head(self, statement: Statement) -> bool:
        """Read a statement's own tokens, at least one, and return whether a block follows."""
        closer = -1
        while self._at < self._count:
            token = self._tokens[self._at]
            if self._at > closer:
                if statement.tokens and self._ends_head(statement, token):
                    break
                if token.text == ":" and statement.tokens and self._opens_block(statement):
                    self._at += 1
                    return True
                if token.text in OPENERS:
                    closer = self._partners.get(self._at, -1)
            if token.text == "func" and token.kind == "keyword" and self._begins_lambda(statement):
                token = self._read_lambda(statement)
            else:
                self._at += 1
            statement.tokens.append(token)
        return False

    def _ends_head(self, statement: Statement, token: Token) -> bool:
        if token.indent is not None or token.text == ";":
            return True
        if token.kind == "keyword":
            if token.text == "extends":
                return statement.kind == "class_name"
            # Inside a lambda, `if a: b else: c` may stand on one line.
            return token.text == "elif" or (token.text == "else" and self._tokens[self._at + 1].text == ":")
        return self._ends_lambda() and not (token.text == "," and statement.kind == "arm")

    def _opens_block(self, statement: Statement) -> bool:
        """Tell the colon of a block from the one that gives a variable's type."""
        follows_name = len(statement.tokens) == 2 + statement.is_static
        if statement.kind == "for":
            return not follows_name
        if statement.kind == "var" and statement.parent and statement.parent.kind in ("script", "class"):
            following = self._tokens[self._at + 1]
            return not follows_name or following.indent is not None or following.text in ("get", "set")
        return statement.kind in _WITH_BLOCK

    def _begins_lambda(self, statement: Statement) -> bool:
        is_own_keyword = statement.kind in ("func", "lambda") and len(statement.tokens) <= statement.is_static
        return not is_own_keyword and self._nesting < MAX_NESTING

    def _read_lambda(self, owner: Statement) -> Token:
        first = self._tokens[self._at]
        function = Statement("lambda", self._source, owner)
        owner.lambdas.append(function)
        self._open_lambdas += 1
        self._nesting += 1
        if self._read_head(function):
            self._read_block(function)
        self._nesting -= 1
        self._open_lambdas -= 1
        return first._replace(kind="lambda", text=self._source[first.start : function.outer_end])
