"""Calls and their values: what they are, how people write them, and how they travel."""
