"""The keys of the row for a script or a scene, and what the user should know about it."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from gdsmoke.adoption.branches import block_of, branch_of, chain_of
from gdsmoke.adoption.candidates import Candidate
from gdsmoke.adoption.names import is_named_as_test
from gdsmoke.adoption.patterns import any_values
from gdsmoke.adoption.program import PrintedLine, Program
from gdsmoke.adoption.templates import sample
from gdsmoke.judging.guesses import classify
from gdsmoke.judging.markers import Marker, split_id
from gdsmoke.judging.spellings import TICKS
from gdsource.project import Project
from gdsource.tokens import string_value, tokenize

BOOT_FRAMES = 60

_ASKS_THE_MACHINE = re.compile(r"_environment|OS\.has_feature|OS\.get_name|DisplayServer|(?:file|dir)_exists")
_LACKS_VARIABLE = re.compile(
    r'if (?:not OS\.has_environment|OS\.get_environment(?=.*(?:== ""|empty\(\))$))\("(\w+)"\)\S*(?: == "")?'
)

Keys = dict[str, str | int | list[str]]


@dataclass(frozen=True)
class DraftRow:
    keys: Keys
    comment: str = ""
    warning: str = ""  # The user should look at the row, for this reason.
    objection: str = ""  # The row is commented out, for this reason.

    @property
    def name(self) -> str:
        return str(self.keys.get("name") or PurePosixPath(str(self.keys["script"])).stem)


def scripts_with_passes(project: Project) -> set[str]:
    """Gives the scripts that hold a text which would count as a pass if it were printed."""
    texts = {path: project.text(path) for path in project.files if path.endswith(".gd")}
    likely = (path for path, text in texts.items() if "print" in text and re.search(f"PASS|[{TICKS}]", text))
    strings = ((path, each) for path in likely for each in tokenize(texts[path]) if each.kind == "string")
    return {path for path, token in strings if classify(string_value(token))[0] is Marker.PASS}


def row_for(candidate: Candidate, project: Project, with_passes: set[str]) -> DraftRow:
    path, program, proposal = candidate.path, candidate.program, candidate.proposal
    # A tick that is printed whatever happens is decoration, but the word PASS is a claim.
    passes = [each for each in program.passes if proposal.can_fail or "PASS" in each.text.upper()]
    skips = [line for line in program.lines if line.marker is Marker.SKIP]
    may_end_early = passes and any(
        each in program.exits for line in skips for each in block_of(line.statement)
    )
    keys: Keys = {
        "script": path,
        "frames": BOOT_FRAMES if path.endswith(".tscn") and not program.exits else 0,
        "success": "" if may_end_early else proposal.success or "",
        "failure": proposal.failure[0] if len(proposal.failure) == 1 else proposal.failure,
        "may_skip": list(dict.fromkeys(filter(None, map(_id_if_machine_decides, skips)))),
        "requires": _required_variables(program, skips),
    }
    has_helper = _helpers(project, path) & with_passes and not program.passes
    if proposal.success or passes or keys["frames"] or has_helper or candidate.objection:
        return DraftRow(keys, warning=proposal.doubt, objection=candidate.objection)

    if proposal.exit_is_verdict:
        return DraftRow(keys | {"success": False}, "It makes checks, and its exit code gives the verdict.")

    reason = "no line says that all went well" if proposal.can_fail else "it has no way to fail"
    comment = "If exit 0 and a clean log suffice, add: success = false"
    if program.passes or not all(map(is_named_as_test, with_passes)):
        comment += "\nThe markers are exact here, so that a tick from the game's own log is no evidence."
        guessed = [
            each.template for each in program.lines if each.marker in (Marker.FAIL, Marker.LIKELY_FAIL)
        ]
        keys |= {"markers": "exact", "failure": [*proposal.failure, *dict.fromkeys(map(any_values, guessed))]}
    return DraftRow(keys, comment, f"found no sure sign of success, as {proposal.doubt or reason}")


def _helpers(project: Project, path: str) -> set[str]:
    """Gives the test files that this one names, directly or through others."""
    found = [path]
    for each in found:
        found += [
            other for other in project.references(each) if is_named_as_test(other) and other not in found
        ]
    return set(found)


def _id_if_machine_decides(skip: PrintedLine) -> str:
    """Any other skip may hide a fault, so it stays red until the user declares it."""
    branch, check_id = branch_of(skip.statement), split_id(classify(skip.template)[1])[0]
    asks = branch and any(_ASKS_THE_MACHINE.search(each.text) for each in chain_of(branch))
    return check_id if asks and check_id == sample(check_id) else ""


def _required_variables(program: Program, skips: list[PrintedLine]) -> list[str]:
    """Without one of these the script quits at once, and prints no SKIP to say so."""
    guards = {branch_of(each): None for each in program.exits if each not in program.failing}
    silent = (
        each for each in guards if each and all(branch_of(line.statement) is not each for line in skips)
    )
    return [f"env:{found[1]}" for each in silent if (found := _LACKS_VARIABLE.fullmatch(each.text))]
