"""gdtoolkit must find the same statements, calls and ternaries at the same places.

Set GDSOURCE_PUBLIC to a folder of other projects to compare their scripts too.
"""

import os
from pathlib import Path

import pytest
from lark.exceptions import LarkError

from gdsource.files import read_source
from tests.gdsource.oracle import facts_of_gdtoolkit, our_facts
from tests.gdsource.test_statements import BODIES, MEMBERS, in_function
from tests.support.harness import REPO


def compare(sources):
    """Return how many of the scripts gdtoolkit could read."""
    compared = 0
    for name, source in sources:
        ours = our_facts(source)
        try:
            theirs = facts_of_gdtoolkit(source)
        except LarkError:
            continue
        assert ours == theirs, name
        compared += 1
    return compared


def test_the_awkward_examples():
    sources = [*(source for source, _ in MEMBERS), *(in_function(body) for body, _ in BODIES)]
    assert compare((source, source + "\n") for source in sources) >= 15


@pytest.mark.parametrize("folder", ["runner", pytest.param("game", marks=pytest.mark.full)])
def test_our_own_scripts(folder):
    files = sorted((REPO / folder).rglob("*.gd"))
    assert compare((file, read_source(file)) for file in files) == len(files) > 0


if public := os.environ.get("GDSOURCE_PUBLIC"):

    def test_public_scripts():
        assert compare((file, read_source(file)) for file in sorted(Path(public).rglob("*.gd"))) > 0
