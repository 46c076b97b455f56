"""Tests the random service."""

from gdrules.smoke.rng.remote import RemoteRng
from gdrules.smoke.services import Services


def create(services: Services) -> RemoteRng:
    return RemoteRng(services.rng)
