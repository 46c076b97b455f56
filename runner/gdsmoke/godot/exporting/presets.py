"""Chooses the export preset: one of the user's, or a default one."""

import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from gdsmoke.errors import UsageError, suggestion
from gdsource.settings import read_config

PRESETS_FILE = "export_presets.cfg"
_OWN_PLATFORM = {"win32": "Windows", "darwin": "macOS"}.get(sys.platform, "Linux")
_DEFAULT = """
[preset.0]
name="gdsmoke"
platform="Linux"
runnable=false
export_filter="all_resources"
include_filter=""
exclude_filter=""
export_path=""
script_export_mode=2
[preset.0.options]
binary_format/architecture="x86_64"
"""
# A stock template has no key for an encrypted pack.
_PLAIN_PACK = "\n[{section}]\nencrypt_pck=false\nencrypt_directory=false\n"


@dataclass(frozen=True)
class Preset:
    name: str
    addition: str  # This is appended to the presets file of the private copy.
    include_filter: str = ""
    exclude_filter: str = ""

    def includes(self, name: str) -> bool:
        return _matches(self.include_filter, name)

    def excludes(self, name: str) -> bool:
        return _matches(self.exclude_filter, name)

    def shares_an_exclusion(self, one: str, other: str) -> bool:
        return any(_matches(glob, one) and _matches(glob, other) for glob in self.exclude_filter.split(","))


def choose_preset(project: Path, wanted: str | None) -> Preset:
    """Without a name it takes the first preset for this platform, or else the first of all."""
    config = read_config(project / PRESETS_FILE)
    if config.problems:
        raise UsageError(str(config.problems[0]))
    values = config.values
    sections = {
        str(values[entry.name]): entry.section
        for entry in config.entries
        if entry.name == f"{entry.section}/name"
    }
    if wanted is not None and wanted not in sections:
        raise UsageError(f'{project / PRESETS_FILE} has no preset "{wanted}"{suggestion(wanted, sections)}')
    if not sections:
        return Preset("gdsmoke", _DEFAULT)
    name = wanted or min(
        sections, key=lambda each: not str(values.get(f"{sections[each]}/platform")).startswith(_OWN_PLATFORM)
    )
    include, exclude = (
        str(values.get(f"{sections[name]}/{kind}_filter", "")) for kind in ("include", "exclude")
    )
    return Preset(name, _PLAIN_PACK.format(section=sections[name]), include, exclude)


def _matches(globs: str, name: str) -> bool:
    """The engine tries each glob on the path with and without res://, and ignores case."""
    patterns = [glob.strip().lower().replace("[", "[[]") for glob in globs.split(",")]
    return any(fnmatchcase(path.lower(), pattern) for pattern in patterns for path in (name, f"res://{name}"))
