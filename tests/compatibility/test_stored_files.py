"""What a release wrote or accepted still opens, and gives the verdicts that the release gave.

Users hold files like those in release_0_1/, so they are never written anew. The supports snapshot among
them is opened on both targets by tests/gdrules/supports/test_snapshots.py.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.harness import REPO, environment, gdsmoke
from tests.support.projects import write, write_manifest

RELEASE = Path(__file__).with_name("release_0_1")
SHARDS = [RELEASE / "results_1.json", RELEASE / "results_2.json"]


def items_in(*files):
    results = [result for file in files for result in json.loads(file.read_bytes())["results"]]
    return {f"{result['row']}[{result['column']}]": result for result in results}


def verdicts(items):
    return {name: (item["outcome"], item["passes"], item["skips"]) for name, item in items.items()}


def fields(value, path=""):
    """Gives the path and the JSON type of every value, leaving out the keys that a run chooses."""
    if isinstance(value, dict) and not path.endswith(".skips"):
        return {field for key, item in value.items() for field in fields(item, f"{path}.{key}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{path}[]")}
    return {(path, "number" if type(value) in (int, float) else type(value).__name__)}


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(RELEASE / "project", tmp_path / "project")


@pytest.fixture
def env(godot, tmp_path):
    """The stored manifest names its engine `engine`."""
    (tmp_path / "engine").symlink_to(godot)
    return {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}


def test_every_key_marker_and_call_file_gives_the_released_verdict(project, env, tmp_path):
    results = tmp_path / "results.json"
    run = gdsmoke("run", "every_key.toml", "--shard", "1/1", "--json", results, cwd=project, env=env)
    assert run.code == 1, run.out
    assert verdicts(items_in(results)) == verdicts(items_in(*SHARDS)), run.out
    # Programs read this file, so every field that the release wrote is still written.
    released = set().union(*(fields(json.loads(shard.read_bytes())) for shard in SHARDS))
    assert released - fields(json.loads(results.read_bytes())) == set()


def test_the_manifest_that_init_wrote_is_green(godot, project):
    run = gdsmoke("run", cwd=project, env={"GODOT": godot})
    assert (run.code, sorted(run.items)) == (0, ["smoke_markers[godot]", "smoke_wallet[godot]"]), run.out


def test_result_files_open_whole_and_merge(tmp_path):
    merged = tmp_path / "merged.json"
    run = gdsmoke("report", *SHARDS, "--allow-absent", "--json", merged)
    assert run.code == 1, run.out
    stored, opened = items_in(*SHARDS), items_in(merged)
    assert opened.keys() == stored.keys()
    for name, item in stored.items():
        assert {key: like(opened[name][key], value) for key, value in item.items()} == item


def like(value, old):
    """Gives the value without the keys that were added since `old` was written."""
    if isinstance(value, dict) and isinstance(old, dict):
        return {key: like(item, old[key]) for key, item in value.items() if key in old}
    if isinstance(value, list) and isinstance(old, list) and len(value) == len(old):
        return list(map(like, value, old))
    return value


def test_a_recording_is_printed_as_the_release_wrote_it(project, env):
    file = project / "calls/recorded.jsonl"
    run = gdsmoke(
        "replay",
        file,
        "--manifest=every_key.toml",
        "--row=recorded",
        "--target=reference",
        cwd=project,
        env=env,
    )
    assert run.code == 0, run.out
    assert list(map(json.loads, run.stdout.splitlines())) == list(
        map(json.loads, file.read_bytes().splitlines())
    )


def test_tables_of_both_schemas_load_whole_on_both_targets(godot, tmp_path):
    rows = {
        "HeroTable": {"max_hp": 77, "atk": 9, "armor_class": 2},
        "TreasureItemTable": {"item_id": "lamp", "display_name": '灯 "lamp"'},
    }
    calls = [{"call": "config.rows", "args": [table], "returns": [row]} for table, row in rows.items()]
    write(tmp_path / "rows.jsonl", "\n".join(map(json.dumps, [{"case": "rows"}, *calls])))
    targets = {
        "reference": {"command": ["{python}", "-m", "gdrules.smoke"]},
        "godot": {"project": str(REPO / "game"), "adapter": "res://smoke/adapter.gd", "binary": godot},
    }
    row = {"name": "tables", "root": str(RELEASE / "tables"), "calls": "rows.jsonl"}
    run = gdsmoke("run", write_manifest(tmp_path, targets, [row | {"args": [f"--tables={','.join(rows)}"]}]))
    assert (run.code, [item.compared_calls for item in run.items.values()]) == (0, [2, 2]), run.out


SAYING = ["every_key.toml", "--gdsmoke-target=say", "--gdsmoke-shard=1/1", "--gdsmoke-keep"]


@pytest.mark.parametrize(
    ("code", "command"),
    [
        (0, ["gdsmoke", "run", "every_key.toml", "--row=markers", "--row=elsewhere", "-j1"]),
        (1, ["gdsmoke", "run", "every_key.toml", "--target=say", "-m", "red", "-x", "-j1"]),
        (2, ["gdsmoke", "run", "every_key.toml", "--row=markers", "--row=elsewhere", "--require-all"]),
        (2, ["gdsmoke", "run", "every_key.toml", "-k", "nothing_is_named_so"]),
        (2, ["gdsmoke", "report", str(SHARDS[0]), "missing.json"]),
        (0, ["pytest", *SAYING, "--gdsmoke-require-all", "-k", "markers"]),
        (1, ["pytest", "-o", "gdsmoke_manifest=every_key.toml", *SAYING[1:], "-k", "not_ok"]),
        (
            0,
            [
                "gdrules",
                "validate",
                str(RELEASE / "tables"),
                "--table=HeroTable",
                "--table=TreasureItemTable",
            ],
        ),
        (1, ["gdrules", "validate", str(RELEASE / "tables")]),
        (2, ["gdrules", "validate", str(RELEASE / "tables"), "--table=NoSuchTable"]),
    ],
)
def test_exit_codes_keep_their_meaning(project, code, command):
    env = environment({"TMPDIR": project.parent})
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=project, env=env, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == code, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
