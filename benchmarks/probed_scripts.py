"""Whether the engine says the same of other people's scripts with probes as without them.

Run `python benchmarks/probed_scripts.py FOLDER...`, with GODOT set. Every project in those folders is copied
without its assets and with empty autoloads, and each script is loaded. Loading runs a script's static
initialisers, so read those first. Exits 1 if any script differs.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from gdsmoke.godot.copies import private_copy
from gdsmoke.probes.probed_copy import probed_copy
from gdsmoke.probes.scripts import SCRIPT_HOLDERS
from gdsmoke.probes.witness import witness_copy
from gdsource.project import Project

LOADER = """extends SceneTree
func _initialize() -> void:
\tfor path: String in {paths}:
\t\tprinterr("SCRIPT ", path)
\t\tvar script: Script = load(path)
\t\tprinterr("COMPILES ", script != null and script.can_instantiate())
\tprinterr("SCRIPT end")
\tOS.call("kill", OS.get_process_id())
"""


def bare_copy(source: Project, folder: Path) -> list[str]:
    names = [path.removeprefix("res://") for path in source.files if path.endswith((*SCRIPT_HOLDERS, ".uid"))]
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source.folder / name, folder / name)
    scripts = [path for path in source.files if path.endswith(".gd")]
    (folder / "empty.gd").write_text("extends Node\n")
    (folder / "loader.gd").write_text(LOADER.format(paths=json.dumps(scripts)))
    autoloads = "".join(f'{name}="*res://empty.gd"\n' for name in source.autoloads)
    (folder / "project.godot").write_text(f"config_version=5\n[autoload]\n{autoloads}")
    common = {"language": "GDScript", "icon": "", "is_abstract": False, "is_tool": False}
    classes = [
        {"class": name, "base": source.header(paths[0]).base, "path": paths[0]} | common
        for name, paths in source.classes.items()
    ]
    (folder / ".godot").mkdir()
    (folder / ".godot/global_script_class_cache.cfg").write_text(f"list={json.dumps(classes)}")
    return [path.removeprefix("res://") for path in scripts]


def log_by_script(project: Path, home: Path) -> dict[str, str]:
    command = [os.environ["GODOT"], "--headless", "--path", project, "--script", "res://loader.gd"]
    env = os.environ | {"XDG_DATA_HOME": str(home)}
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=1800)
    _, *parts = re.split(
        r"^SCRIPT (res://.*|end)\n", done.stderr.decode(errors="replace"), flags=re.MULTILINE
    )
    if "end" not in parts:
        sys.exit(f"{project}: the engine did not load every script:\n{parts[-2:]}")
    return dict(zip(parts[:-2:2], parts[1:-2:2], strict=True))


def compare(source: Path, folder: Path) -> Counter[str]:
    project, cache = folder / "project", folder / "cache"
    project.mkdir()
    names = bare_copy(Project(source), project)
    with private_copy(project, cache, "plain") as copy:
        plain = log_by_script(copy.root, folder)
    counts = Counter(scripts=len(plain), compile=sum("COMPILES true" in log for log in plain.values()))
    with (
        probed_copy(project, cache, "coverage", set(names)) as probed,
        witness_copy(project, cache, "res://loader.gd", mutes=True) as witness,
    ):
        counts["not probed"] = sum(bool(file.refusal) for file in probed.files().values())
        for purpose, root in (("coverage", probed.copy.root), ("witness", witness.root)):
            for script, log in log_by_script(root, folder).items():
                if log != plain[script]:
                    counts[f"differ with {purpose} probes"] += 1
                    print(f"{source} {script}, without:\n{plain[script]}with {purpose} probes:\n{log}")
    return counts


if __name__ == "__main__":
    total = Counter[str]()
    for settings in sorted(file for folder in sys.argv[1:] for file in Path(folder).rglob("project.godot")):
        with tempfile.TemporaryDirectory() as scratch:
            total += compare(settings.parent, Path(scratch))
    print(", ".join(f"{count:,} {what}" for what, count in total.items()))
    sys.exit(any(what.startswith("differ") for what in total))
