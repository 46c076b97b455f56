"""Provides the calls through which a game uses supports."""

from collections.abc import Callable

from gdrules.config import ConfigDB
from gdrules.results import Plain, RefusedError, refused, require
from gdrules.shapes import ShapeReader
from gdrules.supports import formats
from gdrules.supports.checksum import read_checked, with_checksum
from gdrules.supports.journal import Journal, receipt
from gdrules.supports.revisions import Revisions
from gdrules.supports.run import Run


class SupportSystem:
    """Holds one run at a time. Every call but `snapshot` returns `{ok, error, version, events}`.

    A refused call changes nothing, and leaves one diagnostic with the ConfigDB that says why.
    """

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._revisions = Revisions(config)
        self._run: Run | None = None

    def new_run(self, mode_id: str, actor_id: str) -> Plain:
        """Begins a run, pinned to the revision that was loaded last."""
        return self._replace_run(lambda: self._opened(mode_id, actor_id))

    def dispatch(self, command: object) -> Plain:
        """Applies `{commandId, expectedVersion, type, ...}`."""
        try:
            run = self._current_run()
            return run.dispatch(ShapeReader("bad_command").read(command, formats.COMMAND, "command"))
        except RefusedError as refusal:
            return self._refuse(refusal)

    def snapshot(self) -> Plain:
        """Returns the whole run as plain data, with its journal. It is empty if no run has begun."""
        return with_checksum(self._run.to_plain()) if self._run else {}

    def restore(self, snapshot: object) -> Plain:
        return self._replace_run(lambda: Run.from_plain(read_checked(snapshot), self._revisions))

    def replay(self, journal: object) -> Plain:
        """Rebuilds a run by playing a snapshot's "journal" again. Each command must give the same events."""
        return self._replace_run(lambda: self._replayed(journal))

    def trim_journal(self, snapshot: object = None) -> Plain:
        """Makes the journal begin at an earlier snapshot of this run, or without one at the present."""
        return self._replace_run(lambda: self._trimmed(snapshot))

    def _current_run(self) -> Run:
        if self._run is None:
            raise RefusedError("no_run", "no run has begun")
        return self._run

    def _trimmed(self, snapshot: object) -> Run:
        current = self._current_run()
        if snapshot is None:
            current.trim_journal()
            return current
        run = Run.from_plain(read_checked(snapshot), self._revisions)
        run.trim_journal()
        try:
            run.play(current.journal.entries_from(run.journal.version()))
            leads_here = run.state() == current.state() and run.journal.mode_id == current.journal.mode_id
        except RefusedError:
            leads_here = False
        require(leads_here, "other_run", "the journal does not lead from that snapshot to the present")
        return run

    def _opened(self, mode_id: str, actor_id: str) -> Run:
        require(actor_id, "wrong_actor", "an actor needs an id")
        return Run(mode_id, actor_id, self._revisions.latest(), self._revisions)

    def _replayed(self, journal: object) -> Run:
        plain = ShapeReader("bad_journal").read(journal, formats.JOURNAL, "journal")
        opening = plain | {"entries": []}
        pins = Journal.from_plain(opening)
        for pin in plain.get("contents", ()):
            pins.check(self._revisions.pinned(pin["revision"]))
        if "base" in plain:
            run = Run.from_plain(plain["base"] | {"journal": opening}, self._revisions)
        else:
            content = self._revisions.pinned(plain["revision"])
            run = Run(plain["modeId"], plain["actorId"], content, self._revisions)
        run.play(plain["entries"])
        return run

    def _replace_run(self, build: Callable[[], Run]) -> Plain:
        try:
            self._run = build()
        except RefusedError as refusal:
            return self._refuse(refusal)
        return receipt(self._run.journal.version(), [])

    def _refuse(self, refusal: RefusedError) -> Plain:
        version = self._run.journal.version() if self._run else 0
        return refused(refusal, self._config, version=version, events=[])
