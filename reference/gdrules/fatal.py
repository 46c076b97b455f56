"""Ends the game when going on would mean running on bad data."""

__all__ = ["Fatal"]


class Fatal(SystemExit):
    """Unless this is caught, Python writes `FATAL code: message` to stderr for each reason, and exits 1."""

    def __init__(self, *reasons: tuple[str, str]) -> None:
        super().__init__("\n".join(f"FATAL {code}: {message}" for code, message in reasons))
        self.codes = [code for code, _ in reasons]
        self._reasons = reasons

    def __reduce__(self) -> tuple[object, ...]:
        """A process pool sends a worker's death back as a pickle."""
        return type(self), self._reasons
