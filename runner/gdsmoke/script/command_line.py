"""This module reads the `--name=value` arguments of a reference process."""

import sys
from collections.abc import Sequence


class Arguments:
    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    @property
    def data_root(self) -> str:
        """It is empty if the row has no root."""
        return self.option("data-root")

    def option(self, name: str, default: str = "") -> str:
        """Gives the value of the last `--name=value`."""
        values = self.options(name)
        return values[-1] if values else default

    def options(self, name: str) -> list[str]:
        prefix = f"--{name}="
        return [word.removeprefix(prefix) for word in self.words if word.startswith(prefix)]


def arguments() -> Arguments:
    return Arguments(sys.argv[1:])
