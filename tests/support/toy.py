"""A toy game on both targets, whose twin misbehaves on request."""

import json

from tests.support.harness import REPO
from tests.support.projects import write, write_manifest

TOY = REPO / "tests/gdsmoke/crosscheck/toy"
TARGETS = {
    "reference": {"command": ["{python}", str(TOY / "toy.py")]},
    "godot": {"project": str(TOY), "adapter": "res://adapter.gd", "import": False},
}


def toy_manifest(folder, *rows):
    return write_manifest(folder, TARGETS, rows)


def call(method, *args, **more):
    return {"call": method if "." in method else f"toy.{method}", "args": list(args), **more}


def call_file(path, cases):
    lines = [line for name, calls in cases.items() for line in [{"case": name}, *calls]]
    return write(path, "".join(json.dumps(line) + "\n" for line in lines))
