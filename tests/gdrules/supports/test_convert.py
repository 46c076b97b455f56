"""`gdrules convert-supports` makes tables of definitions in JSON."""

import json
from dataclasses import replace

import pytest

from gdrules.cli import main
from gdrules.config import ConfigDB
from gdrules.supports.content import Content
from gdrules.supports.rows import CountsForOutcome
from tests.support.harness import REPO, gdsmoke
from tests.support.projects import write, write_manifest

SHIPPED = REPO / "game/data/supports"
POLICY = {
    "policyId": "campaign-support",
    "inventoryScope": "Actor",
    "editWindows": ["OutsideCombat"],
    "supportIds": ["sentinel"],
    "startingOwnedSupportIds": ["sentinel"],
    "startingSupportId": "sentinel",
}
SENTINEL = {
    "supportId": "sentinel",
    "entityDefinitionId": "sentinel-entity",
    "ownerActivationInterval": 3,
    "countsForOutcome": False,
    "routineIds": ["offense", "defense"],
    "defaultRoutineId": "offense",
}
OFFENSE = {"routineId": "offense", "gambitIds": ["sentinel-attack", "sentinel-pass"]}


def convert(folder, definitions, base=SHIPPED):
    file = folder / "definitions.json"
    file.write_bytes(definitions if isinstance(definitions, bytes) else json.dumps(definitions).encode())
    return main(
        ["convert-supports", str(file), f"--out={folder / 'out'}", *([f"--base={base}"] if base else [])]
    )


def content_of(root):
    config = ConfigDB("supports")
    config.load_tables(root)
    return Content.of(config.history()[-1])


def test_the_design_s_examples_are_the_shipped_rows(tmp_path):
    text = "\ufeff" + json.dumps([POLICY, SENTINEL, OFFENSE], indent=1).replace("\n", "\r\n")
    assert convert(tmp_path, text.encode()) == 0
    assert content_of(tmp_path / "out").sha256 == content_of(SHIPPED).sha256


def test_a_definition_replaces_the_row_of_its_id(tmp_path):
    assert convert(tmp_path, SENTINEL | {"countsForOutcome": True}) == 0
    shipped = content_of(SHIPPED).supports
    counted = replace(shipped["sentinel"], counts_for_outcome=CountsForOutcome.YES)
    assert content_of(tmp_path / "out").supports == {**shipped, "sentinel": counted}


def test_a_catalog_made_of_definitions_alone_loads_in_the_engine(godot, tmp_path):
    odd = '哨 "a" \\ \n🐉'
    definitions = [
        {"revision": 9, "pinsContent": True},
        {"modeId": odd, "supportLoadoutPolicyId": "campaign-support"},
        POLICY | {"revisionMigration": "RebindCompatible"},
        SENTINEL | {"routineIds": ["offense"]},
        OFFENSE | {"gambitIds": ["help"]},
        {"gambitId": "help", "priority": -1, "actionId": "cover"},
        {"entityId": "sentinel-entity", "maxHp": 5, "targeting": "Spared", "gambitIds": None},
        {"actionId": "cover", "effect": "Block", "target": "AllyOrSelf"},
    ]
    assert convert(tmp_path, definitions, base=None) == 0
    rows = {
        "SupportModeTable": {"mode_id": odd, "support_loadout_policy_id": "campaign-support"},
        "SupportActionTable": {"action_id": "cover", "effect": 2, "target": 3, "amount": 0},
    }
    calls = [{"call": "config.rows", "args": [table], "returns": [row]} for table, row in rows.items()]
    write(tmp_path / "rows.jsonl", "\n".join(map(json.dumps, [{"case": "rows"}, *calls])))
    targets = {"godot": {"project": str(REPO / "game"), "adapter": "res://smoke/adapter.gd", "binary": godot}}
    row = {"name": "converted", "root": "out", "calls": "rows.jsonl", "args": ["--catalog=supports"]}
    run = gdsmoke("run", write_manifest(tmp_path, targets, [row]))
    assert (run.code, [item.compared_calls for item in run.items.values()]) == (0, [2]), run.out


@pytest.mark.parametrize(
    ("definitions", "message"),
    [
        (b'{"supportId": ', "parse_error: Expecting value: line 1"),
        ([OFFENSE, 7], "definition 2: bad_definition: must be an object with one of revision, modeId"),
        (SENTINEL | {"routineIDs": []}, "routineIDs: there is no such field; did you mean"),
        (SENTINEL | {"countsForOutcome": None}, "out_of_range: countsForOutcome: must be filled in"),
        (SENTINEL | {"countsForOutcome": 1}, "countsForOutcome: must be true or false, not 1"),
        (SENTINEL | {"ownerActivationInterval": "3"}, "type_mismatch: ownerActivationInterval:"),
        (SENTINEL | {"supportId": ["sentinel"]}, "type_mismatch: supportId:"),
        (POLICY | {"inventoryScope": "Party"}, "inventoryScope: must be one of Actor, Run, not 'Party'"),
        (POLICY | {"editWindows": ["Combat"]}, "editWindows[0]: equipment cannot be edited in combat"),
        (OFFENSE | {"gambitIds": ["flee"]}, "definition 1: dangling_ref: gambitIds[0]:"),
        ([OFFENSE, OFFENSE], "definition 2: duplicate_key: routineId:"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(definitions, message, tmp_path, capsys):
    assert convert(tmp_path, definitions) == 1
    [line] = capsys.readouterr().out.splitlines()
    assert line.startswith(str(tmp_path / "definitions.json"))
    assert message in line
    assert not (tmp_path / "out").exists()


def test_a_table_that_nothing_fills_is_named(tmp_path, capsys):
    assert convert(tmp_path, OFFENSE, base=None) == 1
    assert "gambits.tres: empty_table: no definition has a gambitId" in capsys.readouterr().out


def test_it_never_writes_into_a_folder_that_is_in_use(tmp_path, capsys):
    write(tmp_path / "out/routines.tres", "mine")
    assert convert(tmp_path, OFFENSE) == 2
    assert "is not empty" in capsys.readouterr().err
    assert (tmp_path / "out/routines.tres").read_text("utf-8") == "mine"
