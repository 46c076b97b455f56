"""Keeps the class reference that the editor builds in a new home folder, which is a third of a small import.

It describes the engine alone, and the editor builds it anew if it is of another build.
"""

import hashlib
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path


class ClassReference:
    def __init__(self, cache: Path, version: str) -> None:
        self._folder = cache / "engines" / f"classes-{hashlib.sha256(version.encode()).hexdigest()[:16]}"

    def lend_to(self, home: Path) -> None:
        with suppress(OSError):  # Without it, the import is only slower.
            shutil.copytree(self._folder, home, dirs_exist_ok=True)

    def keep_from(self, home: Path) -> None:
        """The folder appears in one step, so no other run finds half of it."""
        with suppress(OSError):
            for file in [] if self._folder.exists() else list(home.rglob("editor_doc_cache*.res"))[:1]:
                self._folder.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.TemporaryDirectory(dir=self._folder.parent) as draft:
                    copy = Path(draft, "home", file.relative_to(home))
                    copy.parent.mkdir(parents=True)
                    shutil.copyfile(file, copy)
                    Path(draft, "home").rename(self._folder)
