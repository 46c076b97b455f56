import pytest

from gdsmoke.errors import UsageError
from gdsmoke.manifest.load import load_manifest
from tests.support.projects import write

HEAD = '[defaults]\ntimeout = 5\ntags = ["main"]\nenv = {A = "1"}\n[targets.t]\ncommand = ["x"]\n'


@pytest.fixture
def load(tmp_path):
    def load(include, files, own='[[smoke]]\nname = "own"\n'):
        for name, text in files.items():
            write(tmp_path / name, text)
        return load_manifest(write(tmp_path / "manifest.toml", f"include = {include}\n{HEAD}{own}"))

    return load


def row(name):
    return f'[[smoke]]\nname = "{name}"\n'


def test_rows_follow_the_manifests_own_in_order_and_once(load):
    files = {"rows/b.toml": row("b"), "rows/a.toml": row("a"), "z.toml": row("z")}
    manifest = load('["*.toml", "rows/*.toml", "rows/a.toml"]', files)
    assert [each.name for each in manifest.rows] == ["own", "z", "a", "b"]


def test_defaults_of_a_file_lie_over_the_manifests_and_stay_in_that_file(load, tmp_path):
    (tmp_path / "tables").mkdir()
    defaults = '[defaults]\nbase = "tables"\ntags = ["inn"]\nenv = {B = "2"}\n'
    own, a, b = load('"rows/*.toml"', {"rows/a.toml": defaults + row("a"), "rows/b.toml": row("b")}).rows
    assert (a.process.timeout, a.tags, a.process.env) == (5, ("inn",), {"A": "1", "B": "2"})
    assert a.process.data.base == tmp_path / "tables"
    assert own.process == b.process
    assert (b.tags, b.process.data.base) == (("main",), None)


def test_manifest_needs_no_row_of_its_own(load):
    assert len(load('"a.toml"', {"a.toml": row("a")}, own="").rows) == 1
    with pytest.raises(UsageError, match="write at least one row"):
        load('"a.toml"', {"a.toml": ""}, own="")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (row("a") + "skip = []", 'a.toml: row 1 "a", key skip: unknown key (did you mean "skips"?)'),
        (row("a") + 'root = "none"', 'a.toml: row 1 "a", key root: there is no folder'),
        ("[defaults]\ntimeout = 0", "a.toml: defaults, key timeout: 0 should be greater than 0"),
        ('[targets.u]\ncommand = ["y"]', "a.toml: key targets: only the main manifest can have it"),
        ('include = "b.toml"', "a.toml: key include: only the main manifest can have it"),
        ("name = ", "a.toml: not valid TOML"),
        (row("own"), 'a.toml: row "own", key name: 2 rows have this name, the first in'),
    ],
)
def test_mistake_names_the_included_file(load, text, message):
    with pytest.raises(UsageError) as error:
        load('"a.toml"', {"a.toml": text})
    assert message in str(error.value)


def test_glob_that_matches_nothing_is_a_mistake(load):
    with pytest.raises(UsageError, match=r"manifest.toml: key include: no file in"):
        load('"rows/*.toml"', {})


def test_digest_covers_included_files(load):
    one, other = (load('"a.toml"', {"a.toml": row("a") + f"retries = {count}"}) for count in (1, 2))
    assert one.digest != other.digest
