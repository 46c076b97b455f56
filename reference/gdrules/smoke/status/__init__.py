"""Tests the status-effect container."""

from gdrules.smoke.services import Services
from gdrules.status import StatusContainer


def create(services: Services) -> StatusContainer:
    return StatusContainer(services.config)
