"""Implements supports: equipment that joins its owner's encounters, and acts after so many turns."""

from gdrules.supports.system import SupportSystem

__all__ = ["SupportSystem"]
