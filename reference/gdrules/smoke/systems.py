"""Finds a system's smoke package, importing no other: each row's process pays only for its own."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from gdrules.smoke.services import Services
from gdsmoke.script import Generator, Suite

SYSTEMS = ("status", "config", "rng", "inn", "duel", "supports")


class SystemPackage(Protocol):
    """What `gdrules.smoke.SYSTEM` exposes."""

    SUITES: Mapping[str, Suite | Generator]

    def create(self, services: Services) -> object:
        """The object that call files know by the system's name."""


@cache
def package(system: str) -> SystemPackage:
    return cast(SystemPackage, import_module(f"gdrules.smoke.{system}"))


class AllSuites(Mapping[str, Suite | Generator]):
    """A suite belongs to the first system among the words of its name (`fuzz_inn`), or else to status."""

    def __getitem__(self, name: str) -> Suite | Generator:
        system = next((word for word in name.split("_") if word in SYSTEMS), "status")
        return package(system).SUITES[name]

    def __iter__(self) -> Iterator[str]:
        return (name for system in SYSTEMS for name in package(system).SUITES)

    def __len__(self) -> int:
        return sum(1 for _ in self)
