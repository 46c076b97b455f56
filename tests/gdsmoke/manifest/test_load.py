import pytest

from gdsmoke.errors import UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.running.selection import Selection, Shard
from tests.support.projects import write, write_manifest, write_project

TARGETS = {"reference": {"command": ["x"]}, "godot": {"project": "game", "script": "s.gd", "adapter": "a.gd"}}


@pytest.fixture
def load(tmp_path):
    write_project(
        tmp_path / "game", dict.fromkeys(["t/a.gd", "t/a.gd.uid", "t/base.gd", "t/x/b.gd", "t/y/b.gd"], "")
    )
    write(tmp_path / "tables/hero.tres", "")
    write(tmp_path / "asserted.jsonl", '{"call": "a.b", "returns": 1}')
    write(tmp_path / "bare.jsonl", '{"call": "a.b"}')
    return lambda *rows, targets=TARGETS, **more: load_manifest(
        write_manifest(tmp_path, targets, rows, **more)
    )


def ids(manifest, **selection):
    return [job.id for job in Selection(**selection).take(manifest)]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"skip": []}, 'key skip: unknown key (did you mean "skips"?)'),
        ({"timeout": "5"}, "key timeout: '5' should be a valid number"),
        ({"timeout": 0}, "key timeout: 0 should be greater than 0"),
        ({"checks": True}, "key checks: True should be a valid list or be a valid integer"),
        ({"checks": 0}, "key checks: 0 should be greater than 0"),
        ({"args": [1]}, "key args: 1 should be a valid string"),
        ({"success": True}, "key success: True should"),
        ({"success": ".*"}, "key success: '.*' matches an empty line"),
        ({"fatal": "("}, "key fatal: '(' is not a regular expression"),
        ({"allow_errors": ["["]}, "key allow_errors: '[' is not a regular expression"),
        ({"exit": 256}, "key exit: an exit code is from 0 to 255"),
        ({"exit": "boom"}, 'key exit: "boom" is not a number'),
        ({"exit": 0, "fatal": "x"}, "key exit: a death with exit 0"),
        ({"replay": True, "fatal": "x"}, "key replay: a row cannot have both replay and fatal"),
        ({"agree": True, "replay": True}, "key agree: a row cannot have both agree and replay"),
        ({"agree": True, "targets": ["godot"]}, "key agree: it needs at least two targets"),
        ({"tolerance": 0.1}, "key tolerance: this row compares no values"),
        ({"targets": ["gdot"]}, 'key targets: there is no target "gdot" (did you mean "godot"?)'),
        ({"targets": ["reference"], "frames": 3}, "key frames: it needs a target with a Godot project"),
        ({"checks": ["a"], "skips": ["a"]}, 'key skips: "a" is also in checks'),
        ({"engine_args": ["--quit-after", "3"]}, "key engine_args: --quit-after is not allowed"),
        ({"script": "res://none/*.gd"}, "key script: no file in"),
        ({"script": "t/*.gd", "exclude": "*.gd"}, "key script: exclude removes every match"),
        ({"calls": "none.jsonl"}, "key calls: no file in"),
        ({"engine_args": ["-s", "x.gd"]}, "key engine_args: -s is not allowed"),
        ({"engine_args": ["-v"], "targets": ["reference"]}, "key engine_args: this row runs on no Godot"),
        ({"replay_skips": ["a"]}, "key replay_skips: this row replays nothing"),
        ({"exclude": "a.gd"}, "key exclude: it needs a glob"),
        ({"base": "tables", "remove": "**.tres"}, 'key remove: in "**.tres"'),
        ({"mount": "res://none", "root": "tables"}, "key mount: there is no folder res://none inside"),
        ({"mount": "../tables"}, "key mount: there is no folder ../tables inside"),
        ({"mount": "t", "base": "tables"}, "key mount: a row cannot have both mount and base"),
        ({"mount": "t", "remove": "none.gd"}, "key remove: nothing in base or root matches"),
        ({"root": "none"}, "key root: there is no folder"),
        ({"args": ["--next={root:none}"]}, "key args: there is no folder"),
        ({"args": ["{root}"]}, "key args: {root} needs a root or a base"),
        ({"base": "tables", "remove": ["heor.tres"]}, "key remove: nothing in base or root matches"),
        (
            {"base": "tables", "remove": ["../bare.jsonl"]},
            'key remove: "../bare.jsonl" must be a path inside',
        ),
    ],
)
def test_mistake_names_file_row_and_key(load, keys, message):
    with pytest.raises(UsageError) as error:
        load({"name": "fine"}, {"name": "r", **keys})
    assert f'manifest.toml: row 2 "r", {message}' in str(error.value)
    assert "\n" not in str(error.value)


@pytest.mark.parametrize(
    ("target", "row", "message"),
    [
        ({}, {}, "needs either project or command"),
        ({"command": ["x"], "project": "game"}, {}, "key project: a target with a command cannot"),
        (
            {"project": "game", "imports": False},
            {},
            'target "t", key imports: unknown key (did you mean "import"?)',
        ),
        ({"export": "debug"}, {}, "needs either project or command"),
        ({"project": "game", "preset": "Linux"}, {}, 'key preset: it needs export = "debug" or "release"'),
        ({"project": "game", "export": "debug"}, {"check": True}, "a Godot project, and no export"),
        ({"project": "game"}, {}, "names a script"),
        ({"project": "game"}, {"calls": "asserted.jsonl"}, "needs an adapter"),
        ({"project": "game"}, {"fuzz": 10, "replay": ["t", "t"]}, '"t" cannot record calls'),
        ({"command": ["x"]}, {"fuzz": 10}, "it needs one command target and a Godot target"),
    ],
)
def test_mistake_in_a_target(load, target, row, message):
    with pytest.raises(UsageError) as error:
        load({"name": "r", **row}, targets={"t": target})
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "at least one target"),
        (b"a = \n", "line 1"),
        ("\n# é".encode("latin-1"), "manifest.toml:2: not UTF-8"),
    ],
)
def test_unreadable_file(tmp_path, content, message):
    (tmp_path / "manifest.toml").write_bytes(content)
    with pytest.raises(UsageError, match=message):
        load_manifest(tmp_path / "manifest.toml")


def test_repeated_name(load):
    with pytest.raises(UsageError, match="2 rows have this name"):
        load({"name": "a"}, {"script": "t/a.gd"})


def test_bom_and_crlf_change_nothing(load):
    clean = load({"name": "行"})
    clean.path.write_bytes(b"\xef\xbb\xbf" + clean.path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_manifest(clean.path) == clean


def test_glob_makes_a_row_per_script(load):
    manifest = load({"script": "res://t/**/*", "exclude": ["res://t/base.gd"]})
    assert ids(manifest) == ["a[godot]", "t/x/b.gd[godot]", "t/y/b.gd[godot]"]


@pytest.mark.parametrize(
    ("keys", "columns"),
    [
        ({}, ["reference", "godot"]),
        ({"replay": True, "targets": ["reference"]}, ["reference", "reference->godot"]),
        ({"fuzz": 10}, ["reference->godot"]),
        ({"frames": 3}, ["godot"]),
        ({"calls": "asserted.jsonl"}, ["reference", "godot"]),
        ({"calls": "bare.jsonl"}, ["reference->godot"]),
        ({"calls": "*.jsonl"}, ["reference", "godot", "reference->godot"]),
    ],
)
def test_items_of_a_row(load, keys, columns):
    assert ids(load({"name": "r", **keys})) == [f"r[{column}]" for column in columns]


def test_defaults_yield_to_the_row_and_spare_a_death(load):
    defaults = {"timeout": 5, "success": "DONE", "replay": True, "env": {"A": "1"}}
    own, dying = load(
        {"name": "a", "timeout": 9, "env": {"B": "2"}}, {"name": "b", "fatal": "x"}, defaults=defaults
    ).rows
    assert (own.process.timeout, own.process.env, own.expect.success) == (9, {"A": "1", "B": "2"}, ("DONE",))
    assert (dying.process.timeout, dying.expect.exit, dying.expect.success) == (5, 1, ())
    assert [str(column) for column in dying.columns] == ["reference", "godot"]


def test_selection(load):
    manifest = load({"name": "one", "tags": ["slow"], "replay": True}, {"name": "one_more"})
    assert ids(manifest, targets=("godot",), rows=("one",)) == ["one[godot]", "one[reference->godot]"]
    assert ids(manifest, marks="not slow", keyword="GODOT") == ["one_more[godot]"]
    assert ids(manifest, keyword="one[reference->godot]") == ["one[reference->godot]"]


@pytest.mark.parametrize(
    ("marks", "rows"),
    [("a", "xz"), ("not a", "y"), ("a and b", "z"), ("a or b", "xyz"), ("not (a and b) and b", "y")],
)
def test_expressions_mean_what_they_do_in_pytest(load, marks, rows):
    """The parser is private to pytest, so a release that moves or changes it must fail here."""
    tags = {"x": ["a"], "y": ["b"], "z": ["a", "b"]}
    manifest = load(*({"name": name, "tags": own} for name, own in tags.items()))
    assert ids(manifest, marks=marks, targets=("godot",)) == [f"{row}[godot]" for row in rows]


def test_shards_split_whole_rows_evenly(load):
    jobs = Selection().take(load(*({"name": name} for name in "abcdefg")))
    shards = ["".join(job.row.name for job in Shard(index, 3).take(jobs)) for index in (1, 2, 3)]
    assert shards == ["aaddgg", "bbee", "ccff"]
