"""The inn under test: a check for each rule of docs/systems/inn.md, in the shipped figures."""

from gdrules.inn import Inn
from gdrules.smoke.inn import buffs, fuzz, load_errors, states
from gdrules.smoke.services import Services
from gdrules.smoke.steps import joined
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "inn": joined(states.suite, buffs.suite),
    "inn_load_errors": load_errors.suite,
    "fuzz_inn": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> Inn:
    return Inn(services.config)
