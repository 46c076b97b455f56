"""How a rule says no."""


class RefusedError(Exception):
    """Raised before anything has changed. It never leaves the system, whose receipt carries the code."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def require(condition: object, code: str, reason: str) -> None:
    if not condition:
        raise RefusedError(code, reason)
