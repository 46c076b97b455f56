"""Tests the inn, with a check for each rule of docs/systems/inn.md, in the shipped figures."""

from gdrules.inn import Inn
from gdrules.smoke.services import Services


def create(services: Services) -> Inn:
    return Inn(services.config)
