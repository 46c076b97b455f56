import shutil
from pathlib import Path

import pytest

from gdsmoke.reports.result_file import read_record
from tests.support.browser import open_browser


@pytest.fixture
def record():
    """A run with every outcome. Every later release must open this file, so it is never regenerated."""
    return read_record(Path(__file__).with_name("format_1.json"))


@pytest.fixture(scope="session")
def browser(request, tmp_path_factory):
    program = shutil.which("chromium")
    if program is None:
        give_up = pytest.fail if request.config.getoption("--require-engine") else pytest.skip
        give_up("needs chromium on PATH")
    with open_browser(program, tmp_path_factory.mktemp("chromium")) as opened:
        yield opened
