"""Derives a generator for each random event from one master seed and one counter."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from gdrules.fatal import Fatal
from gdrules.rng.log import TakeLog
from gdrules.rng.snapshot import read_snapshot, write_snapshot
from gdsmoke.gd import RandomNumberGenerator, int64, uint64

# Each catalog's game may take a generator only for these. The lists are closed on purpose: a new
# use of chance needs a change here, and so a review.
PURPOSES: Mapping[str, tuple[str, ...]] = {
    "tables": (
        "board_gen",
        "reward_roll",
        "encounter",
        "armor_roll",
        "behavior_roll",
        "variant_place",
        "gp_drop",
    ),
    "inn": (),
    "duel": ("card_draw",),
    "supports": (),
}

DEFAULT_SALT = 0x47504C414E
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB


def derive(master_seed: int, index: int, salt: int = DEFAULT_SALT) -> int:
    """Returns the seed of take `index`, which is that output of SplitMix64 from the salted master seed."""
    mixed = uint64((master_seed ^ salt) + index * GOLDEN_GAMMA)
    mixed = uint64((mixed ^ (mixed >> 30)) * FIRST_MULTIPLIER)
    mixed = uint64((mixed ^ (mixed >> 27)) * SECOND_MULTIPLIER)
    return int64(mixed ^ (mixed >> 31))


class RngService:
    """This is the only source of chance. Without `log_folder` it logs nothing.

    A game with a formula of its own gives it as `derivation`, which is called as `derive` is.
    """

    def __init__(
        self,
        purposes: Collection[str] = PURPOSES["tables"],
        salt: int = DEFAULT_SALT,
        log_folder: Path | None = None,
        debug: bool = __debug__,
        derivation: Callable[[int, int, int], int] = derive,
    ) -> None:
        self._purposes = purposes
        self._salt = salt
        self._derivation = derivation
        self._log = TakeLog(log_folder) if log_folder else None
        self._debug = debug
        self._master_seed: int | None = None
        self._counter = 0

    def set_master_seed(self, master_seed: int) -> bool:
        """Begins an adventure. It is refused once a generator has been taken."""
        if self._counter > 0:
            return False
        self._master_seed = master_seed
        if self._log:
            self._log.start(master_seed)
        return True

    def take(self, purpose: str) -> RandomNumberGenerator:
        """Returns the generator for one event. The purpose goes to the log and never into the seed."""
        master_seed = self._seed_or_die()
        if purpose not in self._purposes:
            known = ", ".join(self._purposes) or "none"
            raise Fatal(("unknown_purpose", f"{purpose!r} is not among this game's purposes: {known}"))
        self._counter = int64(self._counter + 1)
        seed = self.peek(self._counter)
        if self._log:
            self._log.add(master_seed, self._counter, purpose, seed)
        return RandomNumberGenerator(seed)

    def peek(self, index: int) -> int:
        """Returns the seed that take number `index` gets. It neither counts nor logs."""
        return int64(self._derivation(self._seed_or_die(), index, self._salt))

    def snapshot(self) -> dict[str, Any]:
        """Returns all that a saved game needs, provided that no generator is still in use."""
        return write_snapshot(self._seed_or_die(), self._counter)

    def restore(self, snapshot: Mapping[str, object]) -> bool:
        """Goes on from a snapshot, adding to that seed's log. Anything but a snapshot is refused."""
        state = read_snapshot(snapshot)
        if state is None:
            return False
        self._master_seed, self._counter = state
        return True

    def warnings(self) -> list[str]:
        """Returns a warning if the log could not be written. Only a debug build has one."""
        return list(self._log.warnings) if self._log and self._debug else []

    def _seed_or_die(self) -> int:
        if self._master_seed is None:
            raise Fatal(("unseeded", "there is no master seed: call set_master_seed or restore first"))
        return self._master_seed
