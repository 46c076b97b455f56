"""Reads a Godot project's files: scripts, text resources, scenes, settings and uids.

Import the module that you need. This one imports none of them, so that each stays cheap.
"""
