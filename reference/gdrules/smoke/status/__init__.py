"""The status-effect container under test."""

from gdrules.smoke.services import Services
from gdrules.smoke.status import checks, fuzz, policies, static
from gdrules.status import StatusContainer
from gdsmoke.script import Generator, Suite

SUITES: dict[str, Suite | Generator] = {
    "status_effects": checks.suite,
    "policy_rows": policies.policy_rows,
    "reloaded": policies.reloaded,
    "static": static.suite,
    "fuzz_status": Generator(fuzz.play, copies=True),
    "fuzz_status_swaps": Generator(fuzz.play_with_swaps, copies=True),
}


def create(services: Services) -> StatusContainer:
    return StatusContainer(services.config)
