"""Known failures, tolerated patterns, and rows that cannot run everywhere."""

import re
import tomllib

import pytest

from tests.support.harness import gdsmoke, why
from tests.support.output import SCRIPT_ERROR
from tests.support.projects import PYTHON, fake, write, write_manifest

MILL = "print('FAIL flour (2 sacks)')\nprint('ERROR: <Node#28689040661> squeaks')\nsys.exit(1)"
ERRS = f"print('PASS a')\nprint({SCRIPT_ERROR!r})"
SKIPS = "print('SKIP voices: no pack')"
ROWS = {
    "pinned": (MILL, {"xfail": "x", "xfail_matching": ["flour", "squeaks", "exited 1", "oats"]}, "xfailed"),
    "half_pinned": (MILL, {"xfail": "x", "xfail_matching": ["squeaks", "exited 1"]}, "failed"),
    "unpinned": (MILL, {"xfail": "x"}, "xfailed"),
    "by_file": (ERRS, {"allow_errors": r"bad\.gd"}, "passed"),
    "as_reported": (ERRS, {"allow_errors": "res://bad.gd:3: SCRIPT ERROR: Parse"}, "passed"),
    "word_of_the_path": (ERRS, {"allow_errors": r"\bbad\b"}, "failed"),
    "adds": (ERRS + "\nprint('ERROR: by default')", {"also_allow_errors": "Parse"}, "passed"),
    "braces_are_text": (ERRS, {"allow_errors": "(?:Parse Errar){e}"}, "failed"),
    "only_skips": (SKIPS, {"may_skip": ["voices"], "success": "^PASS voices"}, "not run"),
    "only_skips_known": (SKIPS, {"may_skip": ["voices"], "xfail": "x", "retries": 1}, "not run"),
    "passes": ("print('PASS voices')", {"may_skip": ["voices"], "checks": ["voices"]}, "passed"),
    "skips_one": (SKIPS + "\nprint('PASS a')", {"may_skip": ["voices"], "checks": ["a", "voices"]}, "passed"),
    "skips_one_of_two": (SKIPS + "\nprint('PASS a')", {"may_skip": ["voices"], "checks": 2}, "passed"),
    "skips_another": (SKIPS + "\nprint('SKIP b')", {"may_skip": ["voices"]}, "failed"),
    "skips_and_loses_a_check": (SKIPS, {"may_skip": ["voices"], "checks": ["a"]}, "failed"),
    "skips_and_dies": (SKIPS + "\nsys.exit(3)", {"may_skip": ["voices"]}, "failed"),
    "has_it": ("print('PASS a')", {"requires": ["env:VOICES", "pack/*.ogg"]}, "passed"),
    "lacks_a_variable": ("print('FAIL a')", {"requires": "env:NO_SUCH_VARIABLE"}, "not run"),
    "lacks_a_file": ("print('FAIL a')", {"requires": "pack/*.wav"}, "not run"),
    "slow_pattern": ("print('PASS a')\nprint('a' * 200)", {"failure": r"^(a|aa)+\1\d"}, "failed"),
    "long_line": ("print('PASS a')\nprint('x' * 200_000)", {"failure": ".*mismatch.*"}, "passed"),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conditions")
    write(folder / "pack/a.ogg", "")
    rows = [fake(name, code, **keys) for name, (code, keys, _) in ROWS.items()]
    manifest = write_manifest(folder, PYTHON, rows, {"allow_errors": ["by default", "mended long ago"]})
    return gdsmoke("run", manifest, "-j1", env={"VOICES": "1"})


@pytest.mark.parametrize("name", ROWS)
def test_outcome(run, name):
    result = run.items[f"{name}[fake]"]
    assert result.outcome == ROWS[name][2], why(result)


def test_only_the_new_problem_is_the_cause(run):
    assert why(run.items["half_pinned[fake]"]) == "FAIL flour (2 sacks)"


def test_slow_pattern_is_named(run):
    assert r'the pattern "^(a|aa)+\\1\\d" took too long' in why(run.items["slow_pattern[fake]"])


@pytest.mark.parametrize(
    "line",
    [
        'xfail_matching = "oats" matches no problem',
        "SKIP only_skips and 6 more: voices: no pack",
        "it requires the variable NO_SUCH_VARIABLE",
        "this run tolerated 4 errors by allow_errors",
    ],
)
def test_doubt_is_shown(run, line):
    assert line in run.out


def test_plain_xfail_gives_a_line_that_pins_its_causes(run, tmp_path):
    pins = tomllib.loads(
        re.search(r"add: (xfail_matching = .*)", "\n".join(run.items["unpinned[fake]"].notes))[1]
    )
    same = fake("same", MILL.replace("28689040661", "31234567890"), xfail="x", **pins)
    other = fake("other", MILL.replace("flour", "bread"), xfail="x", **pins)
    items = gdsmoke("run", write_manifest(tmp_path, PYTHON, [same, other]), "-j1").items
    assert [result.outcome for result in items.values()] == ["xfailed", "failed"]


def test_pattern_is_called_unused_only_when_all_its_rows_ran(tmp_path):
    rows = [fake("errs", ERRS, also_allow_errors=["bad_data", "mended"]), fake("clean", "print('PASS a')")]
    manifest = write_manifest(tmp_path, PYTHON, rows, {"allow_errors": ["Parse", "gone"]})

    def unused(*options):
        return re.findall(r'"(\w+)" no longer tolerates', gdsmoke("run", manifest, "-j1", *options).out)

    assert (unused(), unused("--row=errs"), unused("--row=clean")) == (["gone", "mended"], ["mended"], [])


def test_unmet_requirement_is_like_an_absent_target(tmp_path):
    rows = [fake("a", "print('PASS a')"), fake("b", "print('PASS a')", requires="none.ogg")]
    manifest, results = write_manifest(tmp_path, PYTHON, rows), tmp_path / "results.json"
    assert gdsmoke("run", manifest, "-j1", "--json", results).code == 0
    assert [gdsmoke("report", results, *flags).code for flags in ([], ["--allow-absent"])] == [1, 0]
    assert [gdsmoke("run", manifest, flag).code for flag in ("--row=b", "--require-all")] == [2, 2]


@pytest.mark.parametrize("mistake", [["none.toml"], ["-j0"], ["--shard=3/2"]])
def test_refused_run_leaves_no_old_report(tmp_path, mistake):
    write_manifest(tmp_path, PYTHON, [fake("a", "print('PASS a')")])
    reports = ["--json", "r.json", "--junit=r.xml", "--html=r.html", "--markdown=r.md"]
    assert gdsmoke("run", *reports, cwd=tmp_path).code == 0
    assert gdsmoke("run", *reports, *mistake, cwd=tmp_path).code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["manifest.toml"]


def test_refused_run_removes_no_other_file(tmp_path):
    save = write(tmp_path / "save.json", '{"format": 1, "gold": 3}')
    assert gdsmoke("run", "--json", save, cwd=tmp_path).code == 2
    assert save.exists()


def test_refused_run_leaves_no_old_report_of_coverage_or_of_a_shortened_option(tmp_path):
    write(tmp_path / "a.py", "print('PASS a')")
    write_manifest(tmp_path, {"python": {"command": ["{python}", "a.py"]}}, [{"name": "a"}])
    reports = [
        "--cov",
        "--jun",
        "r.xml",
        "--mark=r.md",
        "--lcov=r.lcov",
        "--cov-x",
        "r.cov",
        "--cov-html=pages",
    ]
    files = [tmp_path / name for name in ("r.xml", "r.md", "r.lcov", "r.cov", "pages/index.html")]
    for mistake, code in (([], 0), (["-j0"], 2), ([], 0)):
        assert gdsmoke("run", *reports, *mistake, cwd=tmp_path).code == code
        assert [file.exists() for file in files] == [not mistake] * len(files)


@pytest.mark.parametrize("command", ["run", "watch"])
@pytest.mark.parametrize("name", ["manifest.toml", "rows.toml", "known_errors.toml"])
def test_report_never_replaces_a_file_of_the_manifest(tmp_path, command, name):
    write(tmp_path / "manifest.toml", 'include = "rows.toml"\n[targets.a]\ncommand = ["{python}", "-V"]')
    write(tmp_path / "rows.toml", '[[smoke]]\nname = "a"')
    before = write(tmp_path / "known_errors.toml", "format = 1").with_name(name).read_text()
    run = gdsmoke(command, "--junit", name, cwd=tmp_path, timeout=15)
    assert (run.code, (tmp_path / name).read_text()) == (2, before)


@pytest.mark.parametrize("words", [["run", "game"], ["list", "game/"], ["run", "game/project.godot"]])
def test_folder_stands_for_its_manifest(tmp_path, words):
    write_manifest(tmp_path / "game", PYTHON, [fake("a", "print('PASS a')")])
    run = gdsmoke(*words, cwd=tmp_path)
    assert (run.code, "fake" in run.out) == (0, True), run.out


def test_options_of_check_are_refused_beside_a_manifest(tmp_path):
    write_manifest(tmp_path, PYTHON, [fake("a", "print('PASS a')")])
    run = gdsmoke("baseline", tmp_path, "--timeout=0.5")
    assert (run.code, "for a project without a manifest" in run.out) == (2, True), run.out


def test_offered_pattern_of_a_known_failure_holds_for_another_address(tmp_path):
    row = fake("a", "print(f'FAIL lost 0x{os.getpid():012x}')", xfail="it is lost")
    offered = (
        gdsmoke("run", write_manifest(tmp_path, PYTHON, [row])).out.partition("add: ")[2].splitlines()[0]
    )
    run = gdsmoke("run", write_manifest(tmp_path, PYTHON, [row | tomllib.loads(offered)]))
    assert run.only.outcome == "xfailed", run.out
