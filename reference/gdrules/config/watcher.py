"""Reloads the tables when one of their files changes."""

from pathlib import Path

from gdrules.config.database import ConfigDB


class TableWatcher:
    """Watches the `.tres` files in and below a loaded ConfigDB's root. Call `poll` now and then."""

    def __init__(self, config: ConfigDB) -> None:
        self._config = config
        self._seen = _contents(config.data_root())

    def poll(self) -> str:
        """Returns "unchanged", or what the reload gave. A change behind a closed gate is tried again."""
        contents = _contents(self._config.data_root())
        if contents == self._seen:
            return "unchanged"
        outcome = self._config.reload()
        if outcome != "gated":
            self._seen = contents
        return outcome


def _contents(root: Path) -> dict[Path, bytes]:
    """A file's time is too coarse to show two saves within a second."""
    contents = {}
    for path in root.rglob("[!.]*.tres"):
        try:
            contents[path] = path.read_bytes()
        except OSError:  # An editor may be replacing it, and the reload says if it stays unreadable.
            contents[path] = b""
    return contents
