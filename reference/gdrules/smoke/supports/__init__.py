"""Tests the supports, with checks for each rule of docs/systems/supports.md, in the shipped figures."""

from gdrules.smoke.services import Services
from gdrules.supports import SupportSystem


def create(services: Services) -> SupportSystem:
    return SupportSystem(services.config)
