"""The checks and the call generator of ConfigDB."""

from gdrules.smoke.config import acceptance, edges, fuzz, schemas
from gdrules.smoke.config.remote import RemoteConfig, open_config
from gdrules.smoke.services import Services
from gdsmoke.script import Generator

__all__ = ["SUITES", "create", "open_config"]

SUITES = {
    "config": acceptance.suite,
    "config_schemas": schemas.suite,
    "config_edges": edges.suite,
    "fuzz_config": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> object:
    return RemoteConfig(services.config)
