"""Implements tag buffs.

Whatever happens to the inn becomes a buff, and the buffs' tags alone decide its state.
"""

from gdrules.inn.inn import Inn

__all__ = ["Inn"]
