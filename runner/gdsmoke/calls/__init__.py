"""This package says what steps and their values are, how people write them, and how they travel."""
