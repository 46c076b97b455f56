"""Takes the locks of a job and mounts its root, in the same way for every command."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from gdsmoke.running.context import Context
from gdsmoke.running.jobs import Job
from gdsmoke.running.locks import holding, taking_turns


@contextmanager
def admitted(job: Job, context: Context) -> Iterator[Context]:
    """Waits until the job may run, and lends the context in which it must."""
    shared = (
        {context.folder, context.targets[job.target].run_folder} if job.row.expect.has_shared_junit else set()
    )
    with holding(job.row.lock, context), taking_turns(context, shared), ExitStack() as held:
        for name in job.column.targets:
            held.enter_context(context.targets[name].in_use(context.raise_if_stopped))
        yield _with_mounts(job, context, held)


def _with_mounts(job: Job, context: Context, held: ExitStack) -> Context:
    mount = job.row.process.mount
    if mount is None or not (mount.root or mount.remove):
        return context
    usable = {name: context.targets[name] for name in job.column.targets if not context.targets[name].failure}
    mounted = {
        name: held.enter_context(target.mounted(mount, context.preparation(held)))
        for name, target in usable.items()
    }
    return replace(context, targets=context.targets | mounted)
