"""`gdsmoke example`: copies out the sample game, roots and manifest."""

import shutil
from argparse import Namespace
from pathlib import Path

from gdsmoke.errors import ExitCode, UsageError
from gdsmoke.process.quoting import shell_line

_PACKAGE = Path(__file__).parent.parent
# In a wheel the sample lies in the reference's package. In a checkout it is the repository itself.
_SAMPLE_PLACES = (_PACKAGE.parent / "gdrules", _PACKAGE.parent.parent)
_FOLDERS = ("game", "fixture_roots", "calls", "rows")


def main(options: Namespace) -> int:
    folder: Path = options.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} exists and is not an empty folder; nothing was written")
    sample = next(place for place in _SAMPLE_PLACES if (place / "manifest.toml").is_file())
    for name in _FOLDERS:
        ignore = shutil.ignore_patterns(".godot")
        shutil.copytree(sample / name, folder / name, ignore=ignore, copy_function=shutil.copyfile)
    lines = (sample / "manifest.toml").read_text(encoding="utf-8").splitlines(keepends=True)
    manifest = folder / "manifest.toml"
    manifest.write_text("".join(line for line in lines if not line.startswith("#:schema")), encoding="utf-8")
    print(f"Wrote the sample to {folder}. Run it with: {shell_line(['gdsmoke', 'run', str(manifest)])}")
    return ExitCode.GREEN
