"""The random service under test."""

from gdrules.smoke.rng import checks, fuzz
from gdrules.smoke.rng.remote import RemoteRng
from gdrules.smoke.services import Services
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "rng": checks.suite,
    "fuzz_rng": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> RemoteRng:
    return RemoteRng(services.rng)
