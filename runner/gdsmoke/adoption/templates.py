"""The texts that a GDScript expression can give. A template has a hole wherever only a run can tell."""

import itertools
import re
from collections.abc import Iterable, Mapping

from gdsource.expressions import Tokens, compact, split
from gdsource.tokens import literal_string, pair_brackets

# A hole is a private-use character, which says what the value looks like. A COUNT may be a list or a flag.
TEXT, NUMBER, COUNT, FLAG = HOLES = "\ue000\ue001\ue002\ue003"

_MOST_CHOICES = 16
_DEEPEST = 12
_PLACEHOLDER = re.compile(r"(%[-+\d.*]*[a-zA-Z%])")
_IS_FLAG = re.compile(r"[=!]=|[<>]|(?:^|_)(?:ok|success)$|all_passed")
_IS_COUNT = re.compile(
    r"(?i)(?!.*name).*(?:pass|fail|errors|problems|count|total|size\(|checks|tests|groups)"
)

# These are the expressions that each known name may stand for.
Values = Mapping[str, list[Tokens]]


def templates_of(expressions: Iterable[Tokens], values: Values, gap: str = "", depth: int = 0) -> list[str]:
    """Gives each text that the expressions may give, side by side."""
    return _joined((_read(each, values, depth + 1) for each in expressions), gap)


def sample(template: str, filler: str = "7") -> str:
    return re.sub(f"[{HOLES}]", filler, template)


def _joined(pieces: Iterable[list[str]], gap: str = "") -> list[str]:
    return [gap.join(choice) for choice in itertools.islice(itertools.product(*pieces), _MOST_CHOICES)]


def _read(tokens: Tokens, values: Values, depth: int) -> list[str]:
    choices = _choices(tokens, values, depth) if tokens and depth < _DEEPEST else []
    if any(sample(each, "") for each in choices):
        return list(dict.fromkeys(choices))
    code = compact(tokens).removeprefix("str(").removesuffix(")")
    return [FLAG if _IS_FLAG.search(code) else COUNT if _IS_COUNT.match(code) else TEXT]


def _choices(tokens: Tokens, values: Values, depth: int) -> list[str]:
    if (text := literal_string(tokens)) is not None:
        return [text]
    if len(branches := split(tokens, "else")) > 1:
        results = [result for branch in branches for result in split(branch, "if")[:1]]
        return [each for result in results for each in _read(result, values, depth + 1)]
    if len(terms := split(tokens, "+")) > 1:
        return templates_of(terms, values, depth=depth)
    if len(operands := split(tokens, "%")) == 2:
        form, given = operands
        arguments = _inside(given, "[") or [given]
        return [
            each
            for text in _read(form, values, depth + 1)
            for each in _format(text, arguments, values, depth)
        ]
    if inside := _inside(tokens[tokens[0].text == "str" :], "("):
        return templates_of(inside, values, depth=depth)
    if compact(tokens[1:4]) == ".format(":
        return [re.sub(r"\{\w+\}", COUNT, each) for each in _read(tokens[:1], values, depth + 1)]
    return [each for value in values.get(compact(tokens), []) for each in _read(value, values, depth + 4)]


def _inside(tokens: Tokens, bracket: str) -> list[Tokens]:
    """Gives the items if the tokens are one pair of such brackets."""
    is_bracketed = tokens and tokens[0].text == bracket and pair_brackets(tokens).get(0) == len(tokens) - 1
    return split(tokens[1:-1]) if is_bracketed else []


def _format(form: str, arguments: list[Tokens], values: Values, depth: int) -> list[str]:
    waiting, pieces = iter(arguments), []
    for at, piece in enumerate(_PLACEHOLDER.split(form)):
        if at % 2 == 0 or piece == "%%":
            pieces.append(["%" if at % 2 else piece])
        else:
            given = _read(next(waiting, ()), values, depth + 1)
            pieces.append(given if piece == "%s" else [NUMBER if piece == "%d" else TEXT])
    return _joined(pieces)
