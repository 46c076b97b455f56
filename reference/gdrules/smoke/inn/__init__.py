"""The inn under test."""

from gdrules.inn import Inn
from gdrules.smoke.inn import checks, fuzz, load_errors
from gdrules.smoke.services import Services
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "inn": checks.suite,
    "inn_load_errors": load_errors.suite,
    "fuzz_inn": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> Inn:
    return Inn(services.config)
