"""Times, stacks and decays buffs and debuffs for the length of a battle."""

from gdrules.status.container import StatusContainer

__all__ = ["StatusContainer"]
