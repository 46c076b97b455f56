"""The duel under test: a check for each rule of docs/systems/duel.md, in the shipped figures."""

from gdrules.duel import DuelReferee
from gdrules.smoke.duel import falling, fuzz, load_errors, moves, refusals, roster
from gdrules.smoke.services import Services
from gdrules.smoke.steps import joined
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "duel": joined(moves.suite, falling.suite, roster.suite, refusals.suite),
    "duel_load_errors": load_errors.suite,
    "fuzz_duel": Generator(fuzz.play, copies=True),
}


def create(services: Services) -> DuelReferee:
    return DuelReferee(services.config, services.rng)
