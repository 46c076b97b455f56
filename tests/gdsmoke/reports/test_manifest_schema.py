import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from gdsmoke.manifest.json_schema import json_schema
from tests.support.harness import REPO

FILE = "runner/gdsmoke/manifest/manifest.schema.json"
SCHEMA = json.loads((REPO / FILE).read_bytes())
GOOD = '[targets.godot]\nproject = "game"\n[[smoke]]\nname = "one"\n'


def mistakes(text):
    return [error.json_path for error in Draft202012Validator(SCHEMA).iter_errors(tomllib.loads(text))]


def test_it_is_current_and_a_schema():
    assert json_schema() == SCHEMA, f"run: python -m gdsmoke.manifest.json_schema > {FILE}"
    Draft202012Validator.check_schema(SCHEMA)


def test_good_manifests_pass():
    assert mistakes(GOOD) == []
    assert mistakes((REPO / "manifest.toml").read_text("utf-8")) == []


@pytest.mark.parametrize(
    ("text", "place"),
    [
        (GOOD + "timout = 5", "$.smoke[0]"),
        (GOOD + "timeout = 0", "$.smoke[0].timeout"),
        (GOOD + 'args = "--fast"', "$.smoke[0].args"),
        (GOOD + "success = true", "$.smoke[0].success"),
        (GOOD + 'replay = ["godot"]', "$.smoke[0].replay"),
        (GOOD + "[defaults]\nretries = -1", "$.defaults.retries"),
        (GOOD.replace("project", "imports = false\nproject"), "$.targets.godot"),
        (GOOD.partition("[[")[0], "$"),
    ],
)
def test_bad_manifests_fail_at_the_mistake(text, place):
    assert mistakes(text) == [place]
