"""Hands out the objects that call files name."""

from importlib import import_module

from gdrules.smoke.services import Services

# Each names a package here, whose `create` makes the object.
SYSTEMS = ("status", "config", "rng", "inn", "duel", "supports")


class Adapter:
    """Serves one case, whose objects share their services."""

    def __init__(self) -> None:
        self._services: Services | None = None

    def create(self, object_name: str, data_root: str) -> object | None:
        if object_name not in SYSTEMS:
            return None
        self._services = self._services or Services(data_root)
        created: object = import_module(f"gdrules.smoke.{object_name}").create(self._services)
        return created

    def load(self, path: str) -> object | None:
        """The sample makes no object but those engine classes that `gdsmoke.gd` is held against."""
        from gdrules.smoke.arithmetic import CLASSES

        return CLASSES.get(path)
