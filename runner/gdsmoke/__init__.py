"""A headless smoke harness for Godot 4."""
