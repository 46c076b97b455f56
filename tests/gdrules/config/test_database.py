import re
import subprocess
import sys
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdrules.config import ConfigDB, ProgressRow, Table
from gdrules.config.progress import look_up
from gdrules.config.properties import TypedProperties
from gdrules.config.tables import TABLES
from gdrules.config.tables.combat import HERO
from tests.support.table_roots import SHIPPED, copy_of_shipped, edit


def loaded(root, **options):
    db = ConfigDB(**options)
    db.load_tables(root)
    return db


def test_a_shared_cache_reads_a_root_once_but_a_reload_reads_it_again(tmp_path):
    root, cache = copy_of_shipped(tmp_path), {}
    first = loaded(root, cache=cache)
    edit(root / "hero.tres", "atk = 12", "atk = 13")
    second = loaded(root, cache=cache)
    assert (second.single(HERO).atk, loaded(root).single(HERO).atk) == (12, 13)
    assert second.reload() == "ok"
    assert (first.single(HERO).atk, second.single(HERO).atk) == (12, 13)


def test_the_history_keeps_each_successful_load_and_no_override(tmp_path):
    root = copy_of_shipped(tmp_path)
    db = loaded(root)
    db.set_override(HERO, "atk", 99)
    for old, new in ("atk = 12", "atk = 0"), ("atk = 0", "atk = 13"):
        edit(root / "hero.tres", old, new)
        db.reload()
    db.history().clear()
    assert [rows[HERO][0].atk for rows in db.history()] == [12, 13]


def test_the_caller_cannot_clear_the_diagnostics():
    db = loaded(SHIPPED)
    db.diagnose("stack_full", "it has all its layers")
    db.diagnostics().clear()
    assert [entry.describe() for entry in db.diagnostics()] == ["it has all its layers"]


def test_a_limited_load_is_not_served_to_a_whole_one():
    cache = {}
    loaded(SHIPPED, only=["MetaTable"], cache=cache)
    assert loaded(SHIPPED, cache=cache).single(HERO).atk == 12


def test_nothing_reaches_another_instance_through_the_cache():
    cache = {}
    first, second = loaded(SHIPPED, cache=cache), loaded(SHIPPED, cache=cache)
    assert first.set_override(HERO, "atk", 99) == "ok"
    with pytest.raises(FrozenInstanceError):
        second.single(HERO).atk = 1
    assert (first.single(HERO).atk, second.single(HERO).atk) == (99, 12)


def test_a_debug_build_shows_its_diagnostics_on_standard_error(tmp_path, capsys):
    root = copy_of_shipped(tmp_path)
    db = loaded(root)
    line = edit(root / "hero.tres", "atk = 12", "atk = 0")
    db.reload()
    for _ in range(2):
        db.diagnose("stack_full", "it has all its layers")
    failure, refusal = capsys.readouterr().err.splitlines()
    assert failure.startswith("WARNING: out_of_range: HeroTable row 0 atk: ")
    assert failure.endswith(f"hero.tres:{line})")
    assert refusal == "WARNING: stack_full: it has all its layers"


def test_each_property_is_declared_with_the_type_that_it_has():
    declared = {
        name: re.sub(r"\w+\.(?=\w)", "", hint) for name, hint in TypedProperties.__annotations__.items()
    }
    assert declared == {
        table.file.removesuffix(".tres"): ("{}" if table.singleton else "tuple[{}, ...]").format(
            table.row_class.__name__
        )
        for table in TABLES
    }
    assert not hasattr(loaded(SHIPPED), "heroes")


def test_optimised_python_is_a_release_build():
    program = (
        "import sys; from gdrules.config import ConfigDB; db = ConfigDB(); "
        "db.boot(sys.argv[1], 'no_such_root'); print(db.reload())"
    )
    run = subprocess.run(
        [sys.executable, "-O", "-c", program, SHIPPED], capture_output=True, text=True, timeout=60
    )
    assert (run.stdout, run.stderr) == ("not_debug\n", "")


places = st.tuples(st.integers(1, 5), st.integers(0, 5))


@settings(derandomize=True, deadline=None)
@given(st.lists(places, min_size=1, unique=True), places)
def test_a_lookup_skips_no_row_and_is_easier_than_asked_only_at_the_end(points, request):
    table = Table("CurveTable", "curve.tres", ProgressRow)
    number, missing = look_up(table, [ProgressRow(*point) for point in points], *request, "")
    found = points[number]
    assert not any(request <= point < found for point in points)
    assert found >= request or found == max(points)
    assert bool(missing) == (request not in points)
