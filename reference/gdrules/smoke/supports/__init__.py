"""The supports under test: checks for each rule of docs/systems/supports.md, in the shipped figures."""

from gdrules.smoke.services import Services
from gdrules.smoke.steps import joined
from gdrules.smoke.supports import combat, equipment, fuzz, load_errors, persistence
from gdrules.supports import SupportSystem
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "supports": joined(equipment.suite, combat.suite, persistence.suite),
    "supports_load_errors": load_errors.suite,
    "fuzz_supports": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> SupportSystem:
    return SupportSystem(services.config)
