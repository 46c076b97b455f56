"""Probes are calls that gdsmoke adds to the scripts of a private copy, to see what a process does inside."""
