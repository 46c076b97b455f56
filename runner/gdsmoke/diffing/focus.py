"""Works out which members of a script, and which literals, matter most to its changes."""

from dataclasses import dataclass
from random import Random

from gdsmoke.diffing.controls import Control, controls_in
from gdsmoke.diffing.makers import Catalog
from gdsmoke.diffing.values import ValueSource
from gdsource.statements import Statement
from gdsource.tokens import Token, tokenize

_MOST_NEIGHBOURS = 12


@dataclass(frozen=True)
class Focus:
    script: str
    text: str  # This is its code on all sides, with that of the scripts that it extends.
    leading: frozenset[str]  # These members are changed, or lead to one that is.
    read: frozenset[str]  # Those members mention these names.
    neighbours: list[str]  # It names these scripts, which are the same on all sides.
    values: ValueSource
    controls: list[Control]  # The code reads these.


def find_focus(catalog: Catalog, script: str, changed: frozenset[str], random: Random) -> Focus:
    lineage = [each for each in catalog.of(script).lineage if each.endswith(".gd")]
    tokens: dict[str, list[Token]] = {}
    for side in catalog.sides:
        for member in (each for path in lineage for each in side.project.outline(path).script.body):
            tokens.setdefault(member.name, []).extend(_tokens(member))
    names = {member: {token.text for token in own} for member, own in tokens.items()}
    leading = set(changed)
    while callers := {member for member in names.keys() - leading if names[member] & leading}:
        leading |= callers
    read = {name for member in leading & names.keys() for name in names[member]}
    near = [token for member, own in tokens.items() if member in changed for token in own]
    named = {token.text for token in near}
    near += [token for member, own in tokens.items() if member in named - changed for token in own]
    project, oldest = catalog.project, catalog.sides[0].project
    named_files = (path for path in project.references(script) if oldest.text(path) == project.text(path))
    neighbours = [path for path in named_files if path.endswith(".gd") and path != script][:_MOST_NEIGHBOURS]
    others = [token for path in neighbours for token in tokenize(project.text(path))]
    text = "\n".join(side.project.text(path) for side in catalog.sides for path in lineage)
    own = [token for each in tokens.values() for token in each]
    # The keys that are read near the changes come first.
    keyed = "".join(token.text for token in near) + text
    return Focus(
        script,
        text,
        frozenset(leading),
        frozenset(read),
        neighbours,
        ValueSource(random, near, own, others, keyed),
        controls_in(text, [side.project for side in catalog.sides]),
    )


def _tokens(member: Statement) -> list[Token]:
    return [token for each in (member, *member.walk()) for token in each.tokens]
