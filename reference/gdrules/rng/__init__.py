"""Provides the game's one random stream. The same master seed and the same decisions give the same game."""

from gdrules.rng.service import DEFAULT_SALT, PURPOSES, RngService, derive
from gdsmoke.gd import RandomNumberGenerator

__all__ = ["DEFAULT_SALT", "PURPOSES", "RandomNumberGenerator", "RngService", "derive"]
