"""Buffs and debuffs: one container that times, stacks and decays them for the length of a battle."""

from gdrules.status.container import StatusContainer

__all__ = ["StatusContainer"]
