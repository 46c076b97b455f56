"""The wheel, built from the sdist and installed far from the checkout."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from gdsmoke import __version__
from tests.support.harness import REPO, environment
from tests.support.projects import script, write, write_project


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=environment({"PYTHONPATH": None}), capture_output=True, text=True, timeout=900
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", folder, cwd=REPO)
    run("tar", "-xf", *folder.glob("*.tar.gz"), cwd=folder)
    run(
        sys.executable,
        "-m",
        "hatchling",
        "build",
        "-t",
        "wheel",
        "-d",
        folder,
        cwd=folder / f"gdsmoke-{__version__}",
    )
    venv.create(folder / "venv", symlinks=True)
    python = folder / "venv/bin/python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        *folder.glob("*.whl"),
        cwd=folder,
    )
    # The dependencies are borrowed. An editable install in that folder is not, as its own .pth is not read.
    write(next(folder.glob("venv/lib/*/site-packages")) / "borrowed.pth", sysconfig.get_path("purelib"))
    return folder / "venv/bin"


@pytest.mark.parametrize("package", ["gdsmoke", "gdrules"])
def test_package_is_installed_typed_and_versioned(programs, package):
    assert run(programs / package, "--version", cwd=programs).split() == [package, __version__]
    assert list(programs.parent.glob(f"lib/*/site-packages/{package}/py.typed"))
    assert not list(programs.parent.rglob(".godot"))


def test_the_reader_is_installed_and_typed(programs):
    run(programs / "python", "-c", "import gdsource.outline", cwd=programs)
    assert list(programs.parent.glob("lib/*/site-packages/gdsource/py.typed"))


@pytest.mark.full
def test_example_passes_on_both_targets(godot, programs, tmp_path):
    run(programs / "gdsmoke", "example", "demo", cwd=tmp_path)
    output = run(programs / "gdsmoke", "run", "demo/manifest.toml", "--require-all", "-v", cwd=tmp_path)
    assert "reference->godot" in output
    assert "inn_bad_tag" in output
    again = subprocess.run(
        [programs / "gdsmoke", "example", "demo"], cwd=tmp_path, capture_output=True, text=True
    )
    assert (again.returncode, "nothing was written" in again.stderr) == (2, True)


def test_unrelated_project_is_adopted(godot, programs, tmp_path):
    write_project(tmp_path, {"tests/smoke_save.gd": script('assert(1 < 2)\nprint("TEST_OK")\nquit(0)')})
    run(programs / "gdsmoke", "init", cwd=tmp_path)
    assert "GREEN: 2 passed" in run(programs / "gdsmoke", "run", cwd=tmp_path)
