import codecs
import json
from dataclasses import replace

import pytest

from gdsmoke.errors import UsageError
from gdsmoke.reports.result_file import read_record, render
from gdsmoke.results import Outcome, Problem


def test_format_1_opens(record):
    assert {result.outcome for result in record.results} == set(Outcome)
    assert (record.shard, record.selection, record.exit_code) == ((1, 1), "-m nightly", 1)
    assert record.results[1].difference.path == "[0].layers"
    assert record.results[3].problems[1] == Problem(
        "SCRIPT ERROR: Division by zero", "res://rules.gd:45", 4, "check the divisor", "game/rules.gd", 45
    )


def test_any_text_survives_a_round_trip_and_an_editor(record, tmp_path):
    record.results[0] = replace(record.results[0], log="\0 \x1b 勇者 \udc80")
    file = tmp_path / "result.json"
    file.write_bytes(codecs.BOM_UTF8 + render(record).replace("\n", "\r\n").encode())
    assert read_record(file) == record


def test_keys_that_a_later_release_adds_are_ignored(record, tmp_path):
    file = tmp_path / "result.json"
    file.write_text(json.dumps(json.loads(render(record)) | {"weather": "fine"}))
    assert read_record(file) == record


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "it is not JSON"),
        (lambda text: text[:900], "it is not JSON"),
        (lambda text: "[" * 100_000, "it is not JSON"),
        (lambda text: "[]", 'it has no "format"'),
        (lambda text: text.replace('"format": 1', '"format": true'), 'it has no "format"'),
        (lambda text: '{"format": 2}', "has format 2, and this gdsmoke reads up to 1"),
        (lambda text: text.replace('"flaky"', '"fine"'), "at results.4.outcome"),
        (lambda text: text.replace('"digest"', '"digst"'), "at digest: Field required"),
        (lambda text: json.dumps(json.loads(text) | {"shard": [3, 2]}), "there is no shard 3/2"),
        (lambda text: text.replace('"row": "hang"', '"row": "new"'), "new[godot] has a result, but is not"),
    ],
)
def test_damage_is_named_in_one_line(record, tmp_path, damage, cause):
    file = tmp_path / "result.json"
    file.write_text(damage(render(record)))
    with pytest.raises(UsageError) as refusal:
        read_record(file)
    (line,) = str(refusal.value).splitlines()
    assert line.startswith(f"{file}: ")
    assert cause in line
