"""Hands out the objects that call files name."""

from gdrules.smoke.services import Services
from gdrules.smoke.systems import SYSTEMS, package


class Adapter:
    """Serves one case, whose objects share their services."""

    def __init__(self) -> None:
        self._services: Services | None = None

    def create(self, object_name: str, data_root: str) -> object | None:
        if object_name not in SYSTEMS:
            return None
        self._services = self._services or Services(data_root)
        return package(object_name).create(self._services)
