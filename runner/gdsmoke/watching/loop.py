"""Runs a manifest's rows, and runs them again after every save."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from gdsmoke.errors import UsageError
from gdsmoke.manifest.load import load_manifest
from gdsmoke.manifest.model import Manifest
from gdsmoke.phrases import some_of
from gdsmoke.reports.overview import cause
from gdsmoke.reports.terminal import Terminal, from_here
from gdsmoke.results import Result, RunRecord
from gdsmoke.running.context import Context
from gdsmoke.running.planning import Request, plan_run
from gdsmoke.running.run import SIGNALLED
from gdsmoke.scheduling import carry_out
from gdsmoke.watching.order import Order
from gdsmoke.watching.output import RowOutput, has_code
from gdsmoke.watching.saves import Saves

_MOST_FILES_NAMED = 3


class Watch:
    def __init__(
        self,
        manifest: Path,
        request: Request,
        terminal: Terminal,
        conclude: Callable[[RunRecord], object],
        reports: list[Path],
    ) -> None:
        self._manifest = manifest
        self._request = request
        self._terminal = terminal
        self._conclude = conclude
        self._reports = [path.resolve() for path in reports]
        self._order = Order()
        self._output = RowOutput()

    def run(self) -> NoReturn:
        """Only a mistake at the very start ends it. A later one is shown, and the next save may mend it."""
        manifest = load_manifest(self._manifest)
        plan_run(manifest, self._request)
        changed: set[Path] = set()
        while True:
            with Saves(_folders_of(manifest), self._reports) as saves:
                while _folders_of(manifest) == saves.folders:
                    changed = self._run_once(manifest, saves, changed) or self._wait(saves)
                    manifest, changed = self._reload(saves, changed)

    def _reload(self, saves: Saves, changed: set[Path]) -> tuple[Manifest, set[Path]]:
        while True:
            self._terminal.say(f"\nChanged: {_names(changed)}", "bold")
            try:
                return load_manifest(self._manifest), changed
            except UsageError as error:
                self._terminal.say(f"gdsmoke: {error}", "bold red")
            changed = self._wait(saves)

    def _wait(self, saves: Saves) -> set[Path]:
        self._terminal.say("Watching for a save. Ctrl-C ends it.", "dim")
        self._terminal.raise_if_lost()
        changed = saves.wait()
        self._output.learn_from_pause(changed, saves.folders)
        return changed

    def _run_once(self, manifest: Manifest, saves: Saves, changed: set[Path]) -> set[Path]:
        """Gives the saves that came meanwhile. With any, the run's verdict is outdated and is not shown."""
        try:
            plan = self._order.applied_to(plan_run(manifest, self._request), changed)
            record = carry_out(
                plan, _ShowingReds(self._terminal), lambda context: self._cancelling(context, saves)
            )
        except UsageError as error:
            self._terminal.say(f"gdsmoke: {error}", "bold red")
            return set()
        meanwhile = saves.take()
        saved = self._output.saves_among(meanwhile, saves.folders)
        self._output.learn_from_run(meanwhile, saves.folders)
        if saved and not SIGNALLED.is_set():
            self._terminal.say("Cancelled, since files changed during the run.", "yellow")
            return saved | changed
        if record.interrupted:
            raise KeyboardInterrupt
        notes = [f"these changed during the run, and count as the rows' own output: {_names(meanwhile)}"]
        if has_code(meanwhile):
            notes.append("if you saved them yourself, this verdict may be outdated, so save once more")
        self._conclude(replace(record, notes=[*record.notes, *notes]) if meanwhile else record)
        self._order.study(plan, changed)
        return set()

    def _cancelling(self, context: Context, saves: Saves) -> AbstractContextManager[None]:
        def cancel_on_save(paths: set[Path]) -> None:
            if self._output.saves_among(paths, saves.folders):
                context.stop_file.touch()

        return saves.telling(cancel_on_save)


class _ShowingReds:
    """Explains each new cause the moment that it is known."""

    def __init__(self, terminal: Terminal) -> None:
        self.say = terminal.say
        self._terminal = terminal

    @contextmanager
    def progress(self, total: int, unit: str) -> Iterator[Callable[[Result, int], None]]:
        shown: set[str] = set()
        with self._terminal.progress(total, unit) as advance:

            def take(result: Result, share: int) -> None:
                advance(result, share)
                if result.outcome.red and (why := cause(result)) not in shown:
                    shown.add(why)
                    self._terminal.say(f"\n{result.outcome.upper()} {result.id}\n  cause:  {why}", "red")

            yield take


def _folders_of(manifest: Manifest) -> set[Path]:
    """Gives the outermost of the folders whose files a run reads."""
    projects = [target.project_folder for target in manifest.targets.values()]
    roots = [layer for row in manifest.rows for layer in row.process.data.layers]
    folders = {folder.resolve() for folder in {manifest.path.parent, *projects, *roots} if folder}
    return {folder for folder in folders if folders.isdisjoint(folder.parents)}


def _names(paths: set[Path]) -> str:
    return some_of(sorted(from_here(str(path)) for path in paths), _MOST_FILES_NAMED)
