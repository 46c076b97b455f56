import re
import subprocess

import pytest

from tests.support.projects import script, write_project

LIST_WARNINGS = """
for each in ProjectSettings.get_property_list():
    if each.name.begins_with("debug/gdscript/warnings/") and each.type == TYPE_INT:
        print(each.name.trim_prefix("debug/"), "=2")
quit()
"""


@pytest.fixture(scope="session")
def strict_settings(godot, tmp_path_factory):
    """These make every warning that the engine knows an error."""
    project = write_project(tmp_path_factory.mktemp("warnings"), {"list.gd": script(LIST_WARNINGS)})
    command = [godot, "--headless", "--path", project, "--log-file", project / "log", "--script", "list.gd"]
    output = subprocess.check_output(command, encoding="utf-8", timeout=120)
    warnings = re.findall(r"gdscript/warnings/\w+=2\n", output)
    assert len(warnings) > 40
    return "[debug]\n" + "".join(warnings)
