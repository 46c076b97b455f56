"""Lists the suites that `--suite=NAME` can pick.

Their modules are named as text, so that a row's process imports only the suite that it runs.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

from gdsmoke.script import Generator, Suite

# Each of these suites runs the checks of its parts, in this order.
CHECKS = {
    "status_effects": ["status.checks:suite"],
    "policy_rows": ["status.policies:policy_rows"],
    "reloaded": ["status.policies:reloaded"],
    "static": ["status.static:suite"],
    "config": ["config.checks:suite"],
    "config_access": ["config.access:suite"],
    "config_own_catalog": ["config.own_catalog:suite"],
    "config_schemas": ["config.schemas:suite"],
    "config_edges": ["config.edges:suite"],
    "rng": ["rng.checks:suite"],
    "rng_portability": ["rng.portability:suite"],
    "inn": ["inn.states:suite", "inn.buffs:suite", "inn.persistence:suite"],
    "inn_load_errors": ["inn.load_errors:suite"],
    "duel": [
        "duel.moves:suite",
        "duel.falling:suite",
        "duel.switches:suite",
        "duel.roster:suite",
        "duel.refusals:suite",
    ],
    "duel_load_errors": ["duel.load_errors:suite"],
    "supports": ["supports.equipment:suite", "supports.combat:suite", "supports.persistence:suite"],
    "supports_load_errors": ["supports.load_errors:suite"],
}

# Each of these functions plays one generated case.
GENERATORS = {
    "fuzz_status": "status.fuzz:play",
    "fuzz_status_swaps": "status.fuzz:play_with_swaps",
    "fuzz_config": "config.fuzz:play",
    "fuzz_config_text": "config.fuzz:play_with_text",
    "fuzz_config_release": "config.fuzz:play_without_debug",
    "fuzz_gd": "arithmetic:play",
    "fuzz_rng": "rng.fuzz:play",
    "fuzz_inn": "inn.fuzz:play",
    "fuzz_duel": "duel.fuzz:play",
    "fuzz_supports": "supports.fuzz:play",
}


class Suites(Mapping[str, Suite | Generator]):
    def __getitem__(self, name: str) -> Suite | Generator:
        if name in GENERATORS:
            return Generator(_load(GENERATORS[name]), copies=True)
        suite = Suite()
        for part in CHECKS[name]:
            for check_id, check in _load(part).checks.items():
                suite.check(check_id)(check)
        return suite

    def __iter__(self) -> Iterator[str]:
        return iter(CHECKS | GENERATORS)

    def __len__(self) -> int:
        return len(CHECKS | GENERATORS)


def _load(path: str) -> Any:
    module, name = path.split(":")
    return getattr(import_module(f"gdrules.smoke.{module}"), name)
