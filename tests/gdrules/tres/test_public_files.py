"""Files of other games, each beside NAME.raw.json, the engine's parse, in the folder GDRULES_PUBLIC_TRES."""

import json
import os
from pathlib import Path

import pytest

from gdrules import tres
from tests.gdrules.tres.engine_json import exact, tagged

FOLDER = Path(os.environ["GDRULES_PUBLIC_TRES"])
FILES = sorted(FOLDER.rglob("*.tres"))


def properties(section):
    return {name: tagged(value) for name, value in section.properties.items()}


def test_the_folder_has_files():
    assert FILES


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(FOLDER)))
def test_parse_is_the_engines(path):
    document = tres.parse_file(path)
    parsed = {
        "sub_resources": {name: properties(section) for name, section in document.sub_resources.items()},
        "resource": properties(document.resource),
    }
    assert exact(parsed) == exact(json.loads(path.with_suffix(".raw.json").read_bytes()))
