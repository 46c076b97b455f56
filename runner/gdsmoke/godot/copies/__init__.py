"""Private copies of a project, in the user's cache folder, for whatever must not happen in the project."""

from gdsmoke.godot.copies.lease import Copy, private_copy
from gdsmoke.godot.copies.mirror import Rewrite
from gdsmoke.godot.copies.store import Cleared, clear_copies

__all__ = ["Cleared", "Copy", "Rewrite", "clear_copies", "private_copy"]
