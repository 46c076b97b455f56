"""Turns a private copy of the working tree into a git revision, and never writes to the repository.

Only the files that differ are replaced. So what git ignores stays at hand, and no LFS file is downloaded.
"""

import os
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.copies import Copy
from gdsmoke.godot.data_folder import data_folder
from gdsmoke.process.supervisor import Launch, supervise
from gdsource.files import SIDECAR_SUFFIXES

_LFS_POINTER = re.compile(rb"version https://git-lfs\S+\s+oid sha256:([0-9a-f]{64})\s")
_SETTINGS = ("core.splitIndex=false", "core.fsmonitor=false", f"core.hooksPath={os.devnull}")
_ENVIRONMENT = {"GIT_OPTIONAL_LOCKS": "0", "GIT_LFS_SKIP_SMUDGE": "1", "GIT_NO_LAZY_FETCH": "1"}
# Inside a hook these are relative to the top of the repository, which need not be the project.
_SET_BY_HOOKS = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX")
_TIMEOUT = 300
# Windows limits the length of a command.
_NAMES_AT_ONCE = 100


@dataclass(frozen=True)
class Revision:
    """A commit, and how the project differs from it. A name is a path in the project, with `/`."""

    project: Path
    commit: str
    files: frozenset[str]  # The commit has these as plain files.
    differing: tuple[str, ...]  # These were edited, added or removed since, whether or not that is committed.

    def lay_over(self, copy: Copy) -> list[str]:
        """Gives notes on what could not be made as it was."""
        wanted = [name for name in self.differing if name in self.files]
        notes = []
        for name in self.differing:
            file = self.project / name
            if name not in self.files and (file.is_dir() or file.is_symlink()):
                notes.append(f"res://{name} is a submodule or a link, so it is as in the working tree")
            elif name not in self.files:
                for suffix in ("", *SIDECAR_SUFFIXES):
                    copy.remove(name + suffix)
        with self.checked_out(wanted) as folder:
            for name in wanted:
                content = (folder / name).read_bytes()
                if pointer := _LFS_POINTER.match(content):
                    try:
                        content = self._lfs_object(pointer[1].decode()).read_bytes()
                    except FileNotFoundError:
                        notes.append(f"res://{name} is missing; `git lfs fetch origin {self.commit}` gets it")
                copy.write(name, content)
        return [f"in {self.commit[:8]}, {note}" for note in notes]

    @contextmanager
    def checked_out(self, names: list[str]) -> Iterator[Path]:
        """Unlike reading the blobs, this gives each file the line ends that it would have on disk."""
        with tempfile.TemporaryDirectory() as scratch:
            index = Path(scratch, "index")
            if names:
                _git(self.project, "read-tree", "--no-sparse-checkout", self.commit, index=index)
                prefix = f"--prefix={Path(scratch).as_posix()}/tree/"
                for start in range(0, len(names), _NAMES_AT_ONCE):
                    some = names[start : start + _NAMES_AT_ONCE]
                    _git(self.project, "checkout-index", prefix, "--", *some, index=index)
            yield Path(scratch, "tree", _rev_parse(self.project, "--show-prefix"))

    def _lfs_object(self, digest: str) -> Path:
        store = self.project / _rev_parse(self.project, "--git-common-dir") / "lfs" / "objects"
        return store / digest[:2] / digest[2:4] / digest


def find_revision(project: Path, revision: str) -> Revision:
    """Raises UsageError unless the revision is a commit that has this project."""
    real_index = project / _rev_parse(project, "--git-path", "index")
    try:
        commit = _rev_parse(project, "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    except UsageError:
        is_shallow = _rev_parse(project, "--is-shallow-repository") == "true"
        advice = "; this clone is shallow, so fetch it first" if is_shallow else ""
        raise UsageError(f'{project}: git knows no commit "{revision}"{advice}') from None
    entries = _git(project, "ls-tree", "-r", "-z", commit).split("\0")
    files = frozenset(entry.partition("\t")[2] for entry in entries if entry.startswith("100"))
    if "project.godot" not in files:
        raise UsageError(f'{project}: the commit "{revision}" has no project.godot in this folder')
    with tempfile.TemporaryDirectory() as scratch:
        # `git diff` refreshes the index that it is given.
        index = Path(scratch, "index")
        with suppress(FileNotFoundError):
            shutil.copy2(real_index, index)
        edited = ("diff", "--name-only", "-z", "--no-renames", "--relative", commit, "--")
        untracked = ("ls-files", "-z", "--others", "--exclude-standard")
        names = "".join(_git(project, *words, index=index) for words in (edited, untracked)).split("\0")
    made_by_engine = f"{data_folder(project).name}/"
    differing = {
        name.rstrip("/")
        for name in names
        if name and not name.startswith(made_by_engine) and not _is_new_sidecar(name, files)
    }
    return Revision(project, commit, files, tuple(sorted(differing)))


def _is_new_sidecar(name: str, files: frozenset[str]) -> bool:
    """An import would make such a file for the revision too."""
    return name.endswith(SIDECAR_SUFFIXES) and name not in files


def _rev_parse(project: Path, *words: str) -> str:
    return _git(project, "rev-parse", *words).rstrip("\r\n")


def _git(folder: Path, *words: str, index: Path | None = None) -> str:
    env = {name: value for name, value in os.environ.items() if name not in _SET_BY_HOOKS} | _ENVIRONMENT
    if index:
        env["GIT_INDEX_FILE"] = str(index)
    command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *words]
    stdout, stderr = bytearray(), bytearray()
    with tempfile.TemporaryDirectory() as owner:
        launch = Launch(command, folder, env, _TIMEOUT, Path(owner))
        ending = supervise(launch, stdout.extend, stderr.extend, lambda: None)
    if ending.start_error:
        raise UsageError(f"a revision needs git on PATH, and it {ending}")
    if ending.code is None:
        raise UsageError(
            f"{folder}: `git {words[0]}` {ending}; one of the repository's filters may be the cause"
        )
    if ending.code:
        raise UsageError(f"{folder}: git says: {stderr.decode(errors='replace').strip()}")
    return os.fsdecode(bytes(stdout))
