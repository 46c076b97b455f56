"""A headless smoke harness for Godot 4.

Public: the `gdsmoke` command, the manifest, call files, the result JSON, the pytest plugin's options,
and `gdsmoke.script`. The other modules are internal.
"""

__version__ = "0.1.0"
