"""Tells whether this machine has what a row `requires`."""

import glob

from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job

_VARIABLE = "env:"


def unmet_requirement(job: Job, context: Context) -> str | None:
    """Says which requirement is the first that is not met."""
    for wanted in job.row.requires:
        if wanted.startswith(_VARIABLE):
            if not context.environment.get(name := wanted.removeprefix(_VARIABLE)):
                return f"it requires the variable {name}, which is not set"
        elif not _exists(wanted, job, context):
            return f"it requires {wanted}, which is not on this machine"
    return None


def _exists(wanted: str, job: Job, context: Context) -> bool:
    folder = context.targets[job.target].source if wanted.startswith("res://") else context.folder
    path = wanted.removeprefix("res://")
    return (folder / path).exists() or any(glob.iglob(path, root_dir=folder, recursive=True))  # noqa: PTH207
