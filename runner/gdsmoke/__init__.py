"""A headless smoke harness for Godot 4.

Public: the `gdsmoke` command, the manifest, call files, the result JSON, the pytest plugin's options,
`gdsmoke.script` and `gdsmoke.gd`. The other modules are internal.
"""

__version__ = "0.1.0"
