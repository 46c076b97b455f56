"""The duel under test."""

from gdrules.duel import DuelReferee
from gdrules.smoke.duel import checks, fuzz
from gdrules.smoke.services import Services
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "duel": checks.suite,
    "fuzz_duel": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> DuelReferee:
    return DuelReferee(services.config, services.rng)
