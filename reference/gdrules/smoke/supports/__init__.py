"""The support system under test."""

from gdrules.smoke.services import Services
from gdrules.smoke.supports import combat, equipment, fuzz, persistence, table
from gdrules.supports import SupportSystem
from gdsmoke.script import Generator, Suite

_checks = Suite()
for _topic in (equipment, combat, persistence, table):
    _checks.checks |= _topic.suite.checks

SUITES: dict[str, Suite | Generator] = {
    "supports": _checks,
    "fuzz_supports": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> SupportSystem:
    return SupportSystem(services.config)
