"""The checks and the call generator of ConfigDB."""

from typing import TYPE_CHECKING

from gdrules.smoke.config import acceptance, fuzz, schemas
from gdrules.smoke.config.remote import RemoteConfig, open_config
from gdsmoke.script import Generator

if TYPE_CHECKING:
    from gdrules.smoke.services import Services

__all__ = ["SUITES", "create", "open_config"]

SUITES = {
    "config": acceptance.suite,
    "config_schemas": schemas.suite,
    "fuzz_config": Generator(fuzz.play, copies=True),
}


def create(services: "Services") -> object:
    return RemoteConfig(services.config)
