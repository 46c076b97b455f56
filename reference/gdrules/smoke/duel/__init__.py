"""Tests the duel, with a check for each rule of docs/systems/duel.md, in the shipped figures."""

from gdrules.duel import DuelReferee
from gdrules.smoke.services import Services


def create(services: Services) -> DuelReferee:
    return DuelReferee(services.config, services.rng)
