"""The probes on the real engine, against a labelled script and against the engine's own debugger."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from gdsmoke.probes.hits import HITS_VARIABLE, read_hits, read_sections
from gdsmoke.probes.points import CannotProbeError, add_probes
from gdsmoke.probes.probed_copy import probed_copy
from tests.support.harness import REPO
from tests.support.projects import script, write, write_project

AWKWARD = Path(__file__).with_name("awkward.gd.txt").read_text(encoding="utf-8")
LABELS = {
    number: label.split()
    for number, line in enumerate(AWKWARD.split("\n"), 1)
    if (label := line.partition("  # ")[2])
}


def engine(godot, project, *arguments):
    return [godot, "--headless", "--path", str(project), *arguments]


def run(godot, project, entry, hits=None, arguments=()):
    env = os.environ | {"XDG_DATA_HOME": str(project.parent / "data"), HITS_VARIABLE: str(hits or "")}
    command = engine(godot, project, "--script", entry, *arguments)
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=120)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def run_probed(godot, project, entry, folder, arguments=()):
    """Gives how it ended, the points of each file, and the folder of hits."""
    (hits := folder / "hits").mkdir()
    names = {file.relative_to(project).as_posix() for file in project.rglob("*.gd")}
    with probed_copy(project, folder / "cache", "test", names) as probed:
        ending = run(godot, probed.copy.root, entry, hits, arguments)
        return ending, {name: file.points for name, file in probed.files().items()}, hits


def lines_of(points, hits):
    return {point.line for point in points if not point.outcome and point.probe in hits}


def lines_by_debugger(godot, project, entry, places, arguments=()):
    """Sets a breakpoint on each place, and deletes it once the engine has stopped there."""
    command = engine(godot, project, "-d", "-b", ",".join(places), "--script", entry, *arguments)
    stops, pipes = set(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    env = os.environ | {"XDG_DATA_HOME": str(project.parent / "data")}
    with subprocess.Popen(command, **pipes, env=env, encoding="utf-8", bufsize=1) as process:
        for line in process.stdout:
            if stop := re.search(r"\*Frame 0 - (\S+:\d+) in function", line):
                stops.add(stop[1])
                process.stdin.write(f"delete {stop[1]}\nc\n")
    return stops


@pytest.fixture(scope="module")
def awkward(godot, strict_settings, tmp_path_factory):
    """It has every warning as an error, a BOM and CRLF."""
    folder = tmp_path_factory.mktemp("awkward")
    project = write_project(folder / "game", {}, strict_settings)
    (project / "awkward.gd").write_text(AWKWARD, encoding="utf-8-sig", newline="\r\n")
    ending, points, hits = run_probed(godot, project, "res://awkward.gd", folder)
    return project, ending, points["awkward.gd"], read_hits(hits)


def test_output_and_the_line_of_an_error_are_unchanged(godot, awkward):
    project, ending, _, _ = awkward
    assert ending == run(godot, project, "res://awkward.gd")
    assert (ending[0], ending[2].count("ERROR"), "at: fails (res://awkward.gd:" in ending[2]) == (0, 1, True)


def test_lines_and_branches_are_as_labelled(awkward):
    _, _, points, hits = awkward
    found = {point.line: ["ran" if point.line in lines_of(points, hits) else "never"] for point in points}
    for point in points:
        found[point.line] += [point.outcome] if point.outcome and point.probe in hits else []
    assert found == LABELS


def test_each_condition_has_two_branches_and_each_arm_one(awkward):
    conditions = re.findall(r"\b(?:if|elif|while)\b", re.sub(r"const .*|##.*", "", AWKWARD))
    assert sum(bool(point.outcome) for point in awkward[2]) == 2 * len(conditions) + 4


def test_lines_agree_with_the_engines_debugger(godot, awkward):
    project, _, points, hits = awkward
    # The debugger does not stop in a thread, and it stops at a pattern that does not match.
    text = AWKWARD.split("\n")
    lines = {line for line in LABELS if not re.search(r'"thread"|"seven"', text[line - 1])}
    stops = lines_by_debugger(
        godot, project, "res://awkward.gd", [f"res://awkward.gd:{line}" for line in lines]
    )
    assert stops == {f"res://awkward.gd:{line}" for line in lines & lines_of(points, hits)}


@pytest.mark.full
def test_lines_of_the_sample_agree_with_the_engines_debugger(godot, tmp_path):
    project = shutil.copytree(REPO / "game", tmp_path / "game")
    subprocess.run(engine(godot, project, "--import"), capture_output=True, check=True, timeout=600)
    entry = "res://smoke/smoke_all.gd"
    _, points, hits = run_probed(godot, project, entry, tmp_path)
    reached, places = read_hits(hits), {}
    for name, of_file in points.items():
        ran = lines_of(of_file, reached)
        # The debugger also stops where a member is given a lambda, which need not be called.
        text = (project / name).read_text(encoding="utf-8").split("\n")
        lines = [point.line for point in of_file if not text[point.line - 1].startswith("var ")]
        places |= {f"res://{name}:{line}": line in ran for line in lines}
    stops = lines_by_debugger(godot, project, entry, places)
    assert len(stops) > 500
    assert stops == {place for place, ran in places.items() if ran}


def test_marks_divide_the_hits_into_what_each_section_reached_first(godot, tmp_path):
    driver = (
        'var rules = load("res://rules.gd")\nfor n in 3:\n    GdsmokeHits.mark(n)\n    rules.of(n)\nquit()'
    )
    rules = "static func of(n):\n\tif n > 1:\n\t\treturn 1\n\treturn 0\n"
    project = write_project(tmp_path / "game", {"rules.gd": rules})
    _, points, hits = run_probed(godot, project, write(tmp_path / "driver.gd", script(driver)), tmp_path)
    sections = {
        number: lines_of(points["rules.gd"], probes) for number, probes in read_sections(hits).items()
    }
    assert sections == {None: set(), 0: {2, 4}, 1: set(), 2: {3}}


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.gd", b"func f():\n\tprint((1)\n", "line 2 has a bracket"),
        ("a.gd", b"func f():\n\tif a\n\t\tpass\n", "line 2 has no block"),
        ("a.gd", b"func f():\n\tpass # \xe9\n", "not UTF-8"),
        ("a.gd", b"func f(Engine):\n\tpass\n", "line 1 hides the name Engine"),
        ("a.scn", b"RSRC script/source", "binary"),
    ],
)
def test_file_that_cannot_be_probed_says_why(name, content, why):
    with pytest.raises(CannotProbeError, match=why):
        add_probes(name, content, 0)


def test_only_what_changed_is_probed_again(tmp_path):
    project = write_project(tmp_path / "game", {name: script("pass") for name in ("b.gd", "c.gd")})

    def lease(*names):
        with probed_copy(project, tmp_path / "cache", "test", names) as probed:
            probes = [point.probe for file in probed.files().values() for point in file.points]
            assert (sorted(probed.files()), len(set(probes))) == ([*names], len(probes))
            return probed

    assert [lease("b.gd", "c.gd").probed_now for _ in range(2)] == [2, 0]
    write(project / "a.gd", script("pass"))
    write(project / "c.gd", script("pass\npass"))
    assert lease("a.gd", "b.gd", "c.gd").probed_now == 2
    last = lease("a.gd", "b.gd")
    assert (last.probed_now, (last.copy.root / "c.gd").read_text()) == (0, script("pass\npass"))
    next(last.copy.notes.iterdir()).unlink()
    assert lease("a.gd", "b.gd").probed_now == 2
