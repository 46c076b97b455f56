"""ConfigDB under test."""

from gdrules.smoke.config import checks, edges, fuzz, schemas
from gdrules.smoke.config.remote import RemoteConfig
from gdrules.smoke.services import Services
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "config": checks.suite,
    "config_schemas": schemas.suite,
    "config_edges": edges.suite,
    "fuzz_config": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> RemoteConfig:
    return RemoteConfig(services.config)
