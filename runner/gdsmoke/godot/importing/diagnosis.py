"""Works out, from the files and the import's log, which files cannot be loaded and why."""

from gdsmoke.godot.importing.facts import Role
from gdsmoke.godot.importing.failures import Failures
from gdsmoke.godot.importing.log import ImportLog
from gdsmoke.godot.importing.needs import assets_of
from gdsmoke.godot.importing.outputs import Products
from gdsmoke.godot.importing.suffixes import suffix_of
from gdsmoke.godot.importing.survey import Change, Survey

_MOST_LEFTOVERS = 3
_BLENDER_ADVICE = "A project that needs no .blend file can turn off filesystem/import/blender/enabled."


def diagnose(survey: Survey, products: Products, log: ImportLog) -> Failures:
    # Without a Blender for a `.blend` file, the engine imports nothing at all.
    blocker = next((error for error in log.errors if "Blender path" in error), None)
    files = {}
    for path, role in assets_of(survey).items():
        if role == Role.FAILED or path in log.failed:
            said = " ".join(log.failed.get(path, [])) or "The engine gave no reason."
            files[path] = f"{path} failed to import: {said}"
        elif blocker and not products.of(path):
            files[path] = f"{path} was not imported, since the import stopped: {blocker} {_BLENDER_ADVICE}"
        elif role == Role.CUSTOM and not products.of(path):
            files[path] = f"{path} was not imported; is the plugin that imports it enabled?"
    pointers = {
        path: f"{path} is a Git LFS pointer and not the file itself; run: git lfs pull"
        for path, file in survey.files.items()
        if file.role == Role.LFS_POINTER
    }
    # The editor loads the theme and the autoloads before it imports their assets, and those errors are past.
    early = log.errors[: log.errors_before_assets or 0]
    text = "\n".join(early)
    are_past = any(path in text and path not in files and products.of(path) for path in assets_of(survey))
    lasting = log.errors[len(early) :] if are_past else log.errors
    errors = [error for error in dict.fromkeys(lasting) if error != blocker]
    return Failures(pointers | {path: why for path, why in files.items() if path not in pointers}, errors)


def leftovers(changes: list[Change], survey: Survey) -> list[str]:
    """Names what deleted assets have left among the user's files, which gdsmoke never removes."""
    gone = sorted(path for path, _, new in changes if not new and survey.get(f"{path}.import"))
    kinds = {".csv": ".import and .translation files"}
    return [
        f"{path} is gone, so delete its {kinds.get(suffix_of(path), '.import file')} too"
        for path in gone[:_MOST_LEFTOVERS]
    ]
