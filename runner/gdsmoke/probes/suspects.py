"""Decides from the source whether a green process could have hidden a failure.

To hide one, a process must mute its log, or ask for a failing exit code and then for 0. It can do either
only at a mention, in a script that it can reach. So no witness is needed if it can reach no mention of a
mute, and if every mention of `quit` that it can reach is harmless for one of these reasons:

1. It asks for 0.
2. A line that makes the row red is always logged before it, so in a green process it did not run.
3. It is the last thing that the main loop's `_init` or `_initialize` does, and no other function quits.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from gdsmoke.probes.mentions import CLUES, LoggedLine, Mention, find_mentions
from gdsmoke.probes.reach import Reach
from gdsmoke.probes.scripts import SCRIPT_HOLDERS, decode, scripts_in
from gdsource.files import ROOT, absolute_path
from gdsource.statements import Statement

_CALLED_ONCE = ("_init", "_initialize")
_HIGHEST_EXIT_CODE = 255


@dataclass(frozen=True)
class RedConditions:
    """What the row declares, as far as it bears on what can be hidden."""

    must_exit_0: bool
    is_red: Callable[[LoggedLine], bool]


class Suspects:
    """The mentions of one project, which are read once for all its rows."""

    def __init__(self, project: Path) -> None:
        self._reach = Reach(project)

    def of(self, entry: str, conditions: RedConditions) -> list[Mention]:
        """Gives the mentions that only a witness can clear, for a process that starts in this file."""
        if absolute_path(entry).startswith(f"{ROOT}../"):  # A copy only links to the project's neighbours.
            return []
        mentions = [each for each in self._mentions if each.mutes or conditions.must_exit_0]
        # This runs for every row, so the many mentions that ask for 0 are looked at only if they matter.
        if all(
            _is_announced(each, conditions) for each in mentions if each.mutes or each.may_ask_for_failure
        ):
            return []
        possible = [each for each in mentions if not _is_announced(each, conditions)]
        # Following references is the slow part, and a project with no suspect at all can do without it.
        if _among(possible, entry) and (reached := self._reach.files_from(entry)) is not None:
            possible = [each for each in possible if each.file in reached]
        return _among(possible, entry)

    @cached_property
    def _mentions(self) -> list[Mention]:
        mentions: list[Mention] = []
        for name in [name for name in self._reach.names if name.endswith(SCRIPT_HOLDERS)]:
            content = b""
            with suppress(OSError):  # The engine cannot read it either.
                content = (self._reach.folder / name).read_bytes()
            if has_clue(name, content):
                for script in scripts_in(name, decode(content)):
                    mentions += find_mentions(ROOT + name, script)
        return mentions


def has_clue(name: str, content: bytes) -> bool:
    holds_script = name.endswith(".gd") or b"script/source" in content
    return holds_script and any(clue.search(content) for clue in CLUES)


def _is_announced(mention: Mention, conditions: RedConditions) -> bool:
    return not mention.mutes and any(map(conditions.is_red, mention.preceding_output))


def _among(mentions: list[Mention], entry: str) -> list[Mention]:
    quits = [each for each in mentions if not each.mutes]
    failing = [each for each in quits if each.may_ask_for_failure]
    stand = failing and _are_all_in_the_start(quits, entry) and all(map(_is_final, failing))
    return [each for each in mentions if each.mutes] + ([] if stand else failing)


def _are_all_in_the_start(quits: list[Mention], entry: str) -> bool:
    """Says whether they are plain calls in one function of the main loop that only the engine calls, once."""
    function = quits[0].statement.function
    if not function or not all(each.call and each.statement.function is function for each in quits):
        return False
    script = function.enclosing[-1]
    uses = sum(token.text.strip("&\"'") == function.name for each in script.walk() for token in each.tokens)
    is_main_loop = quits[0].file == entry and entry.endswith(".gd") and function.parent is script
    return is_main_loop and function.name in _CALLED_ONCE and uses == 1


def _is_final(mention: Mention) -> bool:
    statement, call = mention.statement, mention.call
    is_whole_statement = call is not None and (call.start, call.end) == (statement.start, statement.end)
    fits = mention.codes is not None and max(mention.codes) <= _HIGHEST_EXIT_CODE
    return is_whole_statement and fits and _ends_function(statement)


def _ends_function(statement: Statement) -> bool:
    """Says whether the function returns straight after this statement."""
    block = statement.parent
    assert block
    later = [] if statement.kind == "arm" else block.body[block.body.index(statement) + 1 :]
    following = next((each for each in later if each.kind not in ("elif", "else")), None)
    if following:
        return following.text == "return"
    return block.kind == "func" or (block.kind not in ("for", "while") and _ends_function(block))
