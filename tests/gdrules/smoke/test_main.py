"""`python -m gdrules.smoke` by hand."""

import re
import subprocess
import sys

import pytest

from gdrules.smoke.adapter import Adapter
from gdrules.smoke.suites import Suites
from gdsmoke.script import Generator


def smoke(*arguments, flags=(), cwd=None):
    command = [sys.executable, *flags, "-m", "gdrules.smoke", *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=cwd)


def test_without_arguments_it_checks_the_games_own_tables_from_any_folder(tmp_path):
    ran = smoke(cwd=tmp_path)
    assert ran.returncode == 0
    assert re.findall(r"(?m)^SKIP (\S+):", ran.stdout) == ["AC-4.2", "AC-8", "AC-17.merge"]


def test_a_suite_imports_neither_another_system_nor_a_slow_library():
    imported = set(re.findall(r"(?m)^import '([\w.]+)'", smoke(flags=["-v"]).stderr))
    assert "gdrules.smoke.status" in imported
    unwanted = {f"gdrules.smoke.{name}" for name in ("rng", "inn", "duel", "supports", "scan")}
    assert not imported & (unwanted | {"yaml", "pydantic", "pytest", "rich"})


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--suite=fuzz_nothing"], "status_effects, policy_rows"),
        (["--suite=policy_rows"], "FAIL AC-15: it does not hold that --next-root=DIR names"),
        (["--data-root=nowhere"], "FATAL file_missing"),
    ],
)
def test_a_mistake_is_red_and_explained(arguments, said):
    ran = smoke(*arguments)
    assert ran.returncode != 0
    assert said in ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr


def test_a_cases_objects_share_a_config_that_no_other_case_sees():
    adapter = Adapter()
    assert adapter.create("status", "").notify_battle_end() is False
    assert [entry["category"] for entry in adapter.create("config", "").diagnostics()] == ["battle_closed"]
    assert Adapter().create("config", "").diagnostics() == []


@pytest.mark.parametrize("name", Suites())
def test_each_listed_suite_has_something_to_run(name):
    suite = Suites()[name]
    assert callable(suite.play) if isinstance(suite, Generator) else suite.checks


def test_the_adapter_offers_only_the_systems():
    assert Adapter().create("choices", "") is None
