"""Supports: equipment that joins its owner's encounters, and acts once in so many of the owner's turns."""

from gdrules.supports.system import SupportSystem

__all__ = ["SupportSystem"]
