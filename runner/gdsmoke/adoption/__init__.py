"""Writes a first manifest for a project, from its source alone."""
