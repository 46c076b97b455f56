"""Tests ConfigDB."""

from gdrules.smoke.config.remote import RemoteConfig
from gdrules.smoke.services import Services


def create(services: Services) -> RemoteConfig:
    return RemoteConfig(services.config)
