"""What went wrong in the last import, and which red rows it explains."""

import re
from dataclasses import dataclass, field

_MOST_NAMED = 3
_RESOURCE_PATH = re.compile(r"res://[^\s'\"():]*\w")
_FAILED_LOAD = re.compile(r"No loader found|Failed loading resource|no resource loaders|Unable to open file")


@dataclass(frozen=True)
class Failures:
    # Each of these files cannot be loaded. Its sentence names it, and says why.
    files: dict[str, str] = field(default_factory=dict)
    # The import logged these too. Many projects have some that do no harm.
    errors: list[str] = field(default_factory=list)

    @property
    def summary(self) -> list[str]:
        """Says what is wrong with the project, whichever rows it reaches."""
        return _first_few(list(self.files.values()), 1, "more files cannot be loaded")

    def causes(self, errors: str) -> list[str]:
        """Says why the files that a row's errors name cannot be loaded."""
        named = [why for path, why in self.files.items() if _mentions(errors, path)]
        return _first_few(named, _MOST_NAMED, "more of the files that it needs cannot be loaded")

    def related_errors(self, output: str) -> list[str]:
        """Gives the import's errors about a file in a red row's output, or all if it could not load one."""
        if self.causes(output):
            return []
        paths, failed_to_load = set(_RESOURCE_PATH.findall(output)), _FAILED_LOAD.search(output)
        related = [
            f"the import logged: {error}"
            for error in self.errors
            if error not in output and (failed_to_load or paths.intersection(_RESOURCE_PATH.findall(error)))
        ]
        return _first_few(related, _MOST_NAMED, "more errors were logged by the import")


def _mentions(output: str, path: str) -> bool:
    """The engine may name an asset by its product, which begins with the asset's own name."""
    return path in output or f"/imported/{path.rpartition('/')[2]}-" in output


def _first_few(sentences: list[str], most: int, rest: str) -> list[str]:
    more = len(sentences) - most
    return sentences if more <= 1 else [*sentences[:most], f"{more} {rest}"]
