"""Regular expressions for printed lines, kept as short as is safe."""

import re

from gdsmoke.adoption.templates import Hole, Template, sample
from gdsmoke.adoption.wording import BAD_COUNT, FAILURE, GOOD_COUNT, SUCCESS

_ANY, _NONE, _SOME, _TRUE = ".*", "0", r"[1-9]\d*", "true"
_ALL, _OF_ALL, _SOME_OR_TRUE = f"({_SOME})", r"\1", f"(?:{_SOME}|true)"
_NOTHING = r"(?:0|false|\[\])"  # A number, a flag or a list of failures.
_NOT_A_COUNT = re.compile(r"(?i)name|label|title|path|file|text|msg|message|time|_ms|sec|rate|percent|[*/]")
_COUNT = re.compile(r"(?i)count|size\(|len\(|total|num|pass|checks|tests|assert|groups|cases|_run|^_?n$")
_VERDICT_FLAG = re.compile(r"_?(?:all_)?(?:ok|success|passed)")
_ANY_FLAG = re.compile(r"\w+_(?:ok|passed)|.*\.is_empty\(\)|.* [=!<>]= .*")
_LABEL_BEFORE = re.compile(r"(\w+)\s*[:=：]\s*$")
_LABEL_AFTER = re.compile(r"\s*(?:(?:test|check)\S* (?=fail|pass))?(\w+)")


def success_patterns(template: Template) -> list[str]:
    """The line as far as it tells the verdict, then the whole line."""
    holes = _hole_patterns(template)
    pieces = _pieces(template, holes)
    whole = _joined(template, pieces) + ("" if pieces[-1] == _ANY else r"\s*$")
    for at, part in reversed(list(enumerate(template))):
        if at in holes:
            is_labelled = _LABEL_BEFORE.search(sample(template[:at], "#"))
            label = None if is_labelled else _LABEL_AFTER.match(sample(template[at + 1 : at + 2], ""))
            end = _escape(label[0]) if label else "" if holes[at] == _NOTHING else r"\b"
            return [_joined(template, [*pieces[: at + 1], end]), whole]
        if isinstance(part, str) and (verdicts := list(SUCCESS.finditer(part))):
            verdict = ([each for each in verdicts if each[0].isupper()] or verdicts)[-1]
            # A leading "OK" or tick says little without the words after it.
            has_subject = at or re.search(r"\w", part[: verdict.start()])
            kept = part[: verdict.end()] if has_subject else part.rstrip()
            edge = r"\b" if re.search(r"[a-zA-Z]$", kept) and re.match(r"\W", part[len(kept) :]) else ""
            return [_joined(template, [*pieces[:at], _escape(kept if at else kept.lstrip())]) + edge, whole]
    return [_joined(template, pieces), whole]


def failure_patterns(template: Template) -> list[str]:
    """The line as far as its word for failure, then the whole line."""
    pieces = _pieces(template, {})
    whole = _joined(template, pieces)
    for at, part in enumerate(template):
        if isinstance(part, str) and (word := FAILURE.search(part)) and word[0].isupper():
            tail = re.match(r"\w*[]:]?", part[word.end() :])
            kept = part[: word.end()] + (tail[0] if tail else "")
            return [_joined(template, [*pieces[:at], _escape(kept if at else kept.lstrip())]), whole]
    return [whole]


def states_no_failures(template: Template) -> bool:
    """Whether its success pattern holds only with no failure counted, or with all checks passed."""
    return not {_NONE, _NOTHING, _OF_ALL, _TRUE}.isdisjoint(_hole_patterns(template).values())


def states_some_checks(template: Template) -> bool:
    return not {_SOME, _SOME_OR_TRUE, _ALL}.isdisjoint(_hole_patterns(template).values())


def _hole_patterns(template: Template) -> dict[int, str]:
    """What the counts and flags of a line must be in a passing run, by their place."""
    patterns: dict[int, str] = {}
    for at, hole in enumerate(template):
        if not isinstance(hole, Hole) or _NOT_A_COUNT.search(hole.expression) or at in patterns:
            continue
        after = sample(template[at + 1 :], "#")
        # In `Results: 3 failed` the label is behind the number, in `passed: 3 failed: 0` in front of it.
        beside = _LABEL_BEFORE.search(sample(template[:at], "#")), _LABEL_AFTER.match(after)
        labels = [found[1] for found in beside if found]
        label = next((each for each in labels if BAD_COUNT.search(each) or GOOD_COUNT.search(each)), "")
        is_share = re.match(r"(?:\s*/\s*| (?:out )?of )#", after) and _ALL not in patterns.values()
        if is_share and not BAD_COUNT.search(label + hole.expression):
            patterns |= {at: _ALL, at + 2: _OF_ALL}
        elif pattern := _hole_pattern(hole, label):
            patterns[at] = pattern
    return patterns


def _hole_pattern(hole: Hole, label: str) -> str | None:
    expression = hole.expression
    is_flag = _VERDICT_FLAG.fullmatch(expression) or (
        SUCCESS.search(label) and _ANY_FLAG.fullmatch(expression)
    )
    if is_flag and not hole.is_number:
        may_be_count = "passed" in expression and "all" not in expression
        return _SOME_OR_TRUE if may_be_count else _TRUE
    if BAD_COUNT.search(expression) or BAD_COUNT.search(label):
        is_count = hole.is_number or _COUNT.search(expression)
        return _NONE if is_count else _NOTHING if BAD_COUNT.search(expression) else None
    counts_checks = label or (hole.is_number and GOOD_COUNT.search(expression))
    return _SOME if counts_checks and (hole.is_number or _COUNT.search(expression)) else None


def _pieces(template: Template, holes: dict[int, str]) -> list[str]:
    """One for each part."""
    pieces = []
    for at, part in enumerate(template):
        if isinstance(part, Hole):
            pieces.append(holes.get(at, _ANY))
        else:
            text = part.lstrip() if at == 0 else part
            pieces.append(_escape(text.rstrip() if at == len(template) - 1 else text))
    return pieces


def _joined(template: Template, pieces: list[str]) -> str:
    body = re.sub(r"(?<!\\)(?:\.\*)+", _ANY, "".join(pieces))
    body = re.sub(r" ?(?<!\\)\.\*$", "", body)
    if body.startswith(_ANY):
        return body.removeprefix(_ANY)
    return (r"^\s*" if sample(template)[0].isspace() else "^") + body


def _escape(text: str) -> str:
    """`re.escape` would also escape each space and dash."""
    return re.sub(r"[][\\.^$*+?{}|()]", r"\\\g<0>", text)
