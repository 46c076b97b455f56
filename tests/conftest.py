import os
import shutil
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="also run the slow proofs")
    parser.addoption("--require-engine", action="store_true", help="fail, rather than skip, without Godot")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("full")])
        items[:] = [item for item in items if not item.get_closest_marker("full")]


@pytest.fixture(scope="session")
def godot(request):
    """The path of the real engine."""
    path = shutil.which(os.environ.get("GODOT", "godot"))
    if path is None:
        give_up = pytest.fail if request.config.getoption("--require-engine") else pytest.skip
        give_up("needs Godot 4: set GODOT")
    return path


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Runs that tests make keep their times and shrunk cases out of the user's cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def templates(godot, request):
    """Debian's export templates lie beside its engine."""
    if not all(Path(godot).with_name(f"godot-template-{build}").is_file() for build in ("debug", "release")):
        give_up = pytest.fail if request.config.getoption("--require-engine") else pytest.skip
        give_up("needs the export templates, which ci/install-godot unpacks")
