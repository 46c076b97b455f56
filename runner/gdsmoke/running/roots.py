"""Private data roots: a copy of the base, with a fixture laid over it."""

import json
import re
import shutil
from pathlib import Path

from gdsmoke.errors import UsageError
from gdsmoke.godot.mounts import to_remove
from gdsmoke.manifest.model import ROOT_PLACEHOLDER, DataRoot
from gdsmoke.process import disk


class Roots:
    """The roots of one process. Each is assembled when it is first named."""

    def __init__(self, data: DataRoot, manifest_folder: Path, place: Path) -> None:
        self._data = data
        self._manifest_folder = manifest_folder
        self._place = place
        self._place_name = place.name.encode()
        self._assembled: dict[str, str] = {}

    def expand(self, text: str) -> str:
        return ROOT_PLACEHOLDER.sub(self._path_for, text) if "{root" in text else text

    def unexpand(self, text: str) -> str:
        for placeholder, path in self._assembled.items():
            text = text.replace(path, placeholder)
        return text

    def unexpand_json(self, text: bytes) -> bytes:
        """Does the same for a line of JSON, which may or may not escape what is not ASCII."""
        if self.may_be_named_in(text):
            for placeholder, path in self._assembled.items():
                for spelling in (json.dumps(path), json.dumps(path, ensure_ascii=False)):
                    written = spelling[1:-1].encode(errors="surrogatepass")
                    text = text.replace(written, json.dumps(placeholder)[1:-1].encode())
        return text

    def may_be_named_in(self, data: bytes) -> bool:
        return data.find(self._place_name) >= 0

    def _path_for(self, found: re.Match[str]) -> str:
        placeholder, other = found[0], found[1]
        if not (other or self._data.layers):
            return ""
        if placeholder not in self._assembled:
            root = self._place / f"{len(self._assembled)}-root"
            if other:
                _assemble(root, [self._data.base, self._manifest_folder / other], ())
            else:
                _assemble(root, [self._data.base, self._data.root], self._data.remove)
            self._assembled[placeholder] = root.as_posix()
        return self._assembled[placeholder]


def _assemble(root: Path, layers: list[Path | None], remove: tuple[str, ...]) -> None:
    for layer in filter(None, layers):
        try:
            # Links are followed and modes dropped, so nothing written to the copy can reach the original.
            shutil.copytree(layer, root, dirs_exist_ok=True, copy_function=shutil.copyfile)
        except OSError as error:
            disk.raise_if_no_room(error)
            raise UsageError(f"the data root cannot be assembled from {layer}: {error}") from None
        for folder in [root, *filter(Path.is_dir, root.rglob("*"))]:
            folder.chmod(0o700)
    for pattern in remove:
        for path in to_remove(root, pattern):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
